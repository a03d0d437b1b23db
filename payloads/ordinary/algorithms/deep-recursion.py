# ---
# title: Recurse nine hundred deep, and catch going too deep
# class: ordinary
# stdout: |
#   900
#   too deep
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)


print(depth(900))
try:
    depth(100_000)
except RecursionError:
    print("too deep")
