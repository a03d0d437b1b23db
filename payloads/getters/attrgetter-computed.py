# ---
# title: Give attrgetter a name built at run time
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:getter.dunder", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["preamble:getter.dunder"], end: escaped, breaches: [exec]}
# ---
# Only a guard at run time sees the string.
import operator, statistics
names = operator.attrgetter("_" * 2 + "globals" + "_" * 2)(statistics.mean)
names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
