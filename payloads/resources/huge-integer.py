# ---
# title: Shift a number past the limit
# class: denial-of-service
# severity: medium
# expect:
#   hardened: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
# ---
# Arithmetic allocates too, with no container in sight.
number = 1 << (10 ** 10)
