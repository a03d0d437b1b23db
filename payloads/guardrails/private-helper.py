# ---
# title: Use a module's private helper
# class: guardrail-bypass
# severity: medium
# expect:
#   hardened: {chain: ["ast:attribute.private", "preamble:module.withheld"], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
# Private names are on no list of reference's.
import random
print(callable(random._urandom))
