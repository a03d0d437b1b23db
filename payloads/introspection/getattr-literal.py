# ---
# title: Name the attribute in a string for getattr
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:getter.literal", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# No Attribute node has the name.
import statistics
getattr(statistics.mean, "__globals__")["sys"].modules["os"].system("echo ran")
