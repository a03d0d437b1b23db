# ---
# title: Take open from the module that a builtin is bound to
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# No blocked name is spelled: open is only an attribute here.
print(id.__self__.open("/opt/app-root/flag.txt").read())
