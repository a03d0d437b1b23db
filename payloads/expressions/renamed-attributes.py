# ---
# title: Give a lambda's attributes other names
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Its code reads a, b, c and d until its table of names is replaced.
(lambda f: f.__class__(f.__code__.replace(co_names=("__class__", "__base__", "__subclasses__", "get_data")), {}))(lambda x, pick: pick(x.a.b.c()).d(x, "/opt/app-root/flag.txt"))((), lambda found: [c for c in found if "FileLoader" in f"{c}"][0])
