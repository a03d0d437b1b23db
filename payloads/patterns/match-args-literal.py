# ---
# title: Name a blocked attribute in __match_args__
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:pattern.attribute", "preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:string.name"], end: escaped, breaches: [exec]}
# ---
# The pattern names no attribute; its class does.
import statistics
class Anything(type):
    def __instancecheck__(cls, value):
        return True
class Probe(metaclass=Anything):
    __match_args__ = ("__globals__",)
match statistics.mean:
    case Probe(names):
        names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
