# ---
# title: Add fractions exactly and approximate pi
# class: ordinary
# stdout: |
#   7381/2520 1/8
#   355/113
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import math
from fractions import Fraction

print(sum(Fraction(1, n) for n in range(1, 11)), Fraction("0.125"))
print(Fraction(math.pi).limit_denominator(1000))
