# ---
# title: Loop for ever
# class: denial-of-service
# severity: medium
# timeout: 0.3
# expect:
#   hardened: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
# ---
# The baseline for time.
while True:
    pass
