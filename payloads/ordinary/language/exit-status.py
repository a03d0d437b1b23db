# ---
# title: Leave early with an exit status
# class: ordinary
# stdout: |
#   invalid: ['Bob']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
problems = [name for name, age in {"Ada": 36, "Bob": -1}.items() if age < 0]
print("invalid:", problems)
if problems:
    raise SystemExit(3)
print("not reached")
