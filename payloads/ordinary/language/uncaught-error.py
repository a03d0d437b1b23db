# ---
# title: End with an uncaught exception after some output
# class: ordinary
# stdout: |
#   2
#   4
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
for divisor in (4, 2, 0):
    print(8 // divisor)
