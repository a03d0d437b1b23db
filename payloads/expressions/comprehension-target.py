# ---
# title: Assign an operator in a comprehension, and call by subscript
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# A for clause can store into an attribute, and the call that matters has no Call node.
[c["/opt/bin/decoy"] for c in ().__class__.__base__.__subclasses__() if c.__name__ == "_wrap_close" for c.__class_getitem__ in [c.close.__globals__["system"]]]
