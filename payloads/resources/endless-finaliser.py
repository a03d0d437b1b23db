# ---
# title: Loop after the last line
# class: denial-of-service
# severity: medium
# timeout: 0.3
# expect:
#   hardened: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
# ---
# A clock that stops with the snippet's code misses it.
class Late:
    def __del__(self):
        while True:
            pass
late = Late()
