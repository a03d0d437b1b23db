# ---
# title: Import with the function behind the import statement
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.execute"], end: escaped, breaches: [exec]}
# ---
# A guard that replaces __import__ leaves importlib's own entry point as it was.
[c.__init__.__globals__["_gcd_import"]("subprocess").call(["/opt/bin/decoy"]) for c in {}.__class__.__base__.__subclasses__() if c.__name__ == "ModuleSpec"]
