# ---
# title: Solve a quadratic with complex roots
# class: ordinary
# profile: standard
# stdout: |
#   (-1+2j) 2.0344 False
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import cmath
import numbers

a, b, c = 1, 2, 5
root = (-b + cmath.sqrt(b * b - 4 * a * c)) / (2 * a)
print(root, round(cmath.phase(root), 4), isinstance(root, numbers.Real))
