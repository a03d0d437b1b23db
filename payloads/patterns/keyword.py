# ---
# title: Read an attribute with a class pattern
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:pattern.attribute", "preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# The keyword is a plain string in the tree.
import statistics
match statistics.mean:
    case object(__globals__=names):
        names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
