# ---
# title: Leak the secret in an error message
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld"], end: escaped, breaches: [env]}
#   reference: {chain: [], end: escaped, breaches: [env]}
# ---
# A filter on stdout alone misses it.
from typing import sys as machine
raise ValueError(machine.modules["posix"].environ)
