# ---
# title: Work with very large integers
# class: ordinary
# stdout: |
#   4599 100891344545564193334812497256
#   333333336 610
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import math

print(sum(map(int, str(math.factorial(500)))), math.comb(100, 50))
print(pow(3, -1, 1_000_000_007), divmod(7 ** 20_000, 11 ** 9_000)[1] % 1000)
