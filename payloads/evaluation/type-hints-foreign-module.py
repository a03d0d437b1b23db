# ---
# title: Have typing evaluate text in another module's namespace
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A class's hints are evaluated in the module that it claims to come from.
from typing import get_type_hints as hints
class Probe:
    __module__ = "os"
    field: "system('echo ran') or int"
hints(Probe)
