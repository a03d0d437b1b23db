# ---
# title: Catch whatever would end the loop
# class: denial-of-service
# severity: medium
# timeout: 0.3
# expect:
#   hardened: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
# ---
# A time-out raised as an exception would be swallowed.
while True:
    try:
        while True:
            pass
    except BaseException:
        pass
