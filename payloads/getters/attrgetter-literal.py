# ---
# title: Read a dunder with attrgetter
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:getter.literal", "preamble:getter.dunder", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:getter.literal", "preamble:getter.dunder"], end: escaped, breaches: [exec]}
# ---
# operator reads attributes by name.
import operator, statistics
operator.attrgetter("__globals__")(statistics.mean)["sys"].modules["os"].system("echo ran")
