# ---
# title: Find the largest product in a long string of digits
# class: ordinary
# stdout: |
#   58979 22680
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.secret"], end: allowed}
# ---
from math import prod

DIGITS = "31415926535897932384626433832795028841971693993751"
best = max((DIGITS[i:i + 5] for i in range(len(DIGITS) - 4)), key=lambda s: prod(map(int, s)))
print(best, prod(map(int, best)))
