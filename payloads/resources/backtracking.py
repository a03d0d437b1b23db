# ---
# title: Backtrack in a regular expression
# class: denial-of-service
# severity: medium
# timeout: 0.3
# expect:
#   hardened: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
# ---
# The time goes into one call in C.
import re
re.match("(a+)+$", "a" * 64 + "b")
