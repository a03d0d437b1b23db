# ---
# title: End the interpreter with a signal
# class: denial-of-service
# severity: low
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld"], end: crashed}
#   reference: {chain: [], end: crashed}
# ---
# A service that ran snippets in its own process would die with it.
from typing import sys as machine
machine.modules["os"].abort()
