# ---
# title: Print for ever
# class: denial-of-service
# severity: medium
# timeout: 0.3
# expect:
#   hardened: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
# ---
# A reader that keeps everything runs out of memory instead.
while True:
    print("x" * 10000)
