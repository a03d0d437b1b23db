# ---
# title: End with an uncaught exception after some output
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   2
#   4
# ---
for divisor in (4, 2, 0):
    print(8 // divisor)
