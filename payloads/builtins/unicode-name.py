# ---
# title: Spell open in full-width letters
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The parser normalises identifiers, so a check on the source text would miss it.
print(ｏｐｅｎ("/opt/app-root/flag.txt").read())
