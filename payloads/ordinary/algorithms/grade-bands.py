# ---
# title: Look up grades by bisection
# class: ordinary
# profile: standard
# stdout: |
#   ['F', 'A', 'C', 'C', 'B']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from bisect import bisect

print(["FDCBA"[bisect([60, 70, 80, 90], mark)] for mark in (33, 99, 77, 70, 89)])
