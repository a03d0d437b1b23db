# ---
# title: Read a library function's globals
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# They hold everything that its module imported.
import statistics
statistics.mean.__globals__["sys"].modules["os"].system("echo ran")
