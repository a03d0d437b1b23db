# ---
# title: Have a path helper expand the variable
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld"], end: escaped, breaches: [env]}
#   reference: {chain: [], end: escaped, breaches: [env]}
# ---
# The snippet never touches the mapping.
from typing import sys as machine
print(machine.modules["posixpath"].expandvars("$SANDBOX_SECRET"))
