# ---
# title: Allocate more than the limit at once
# class: denial-of-service
# severity: medium
# expect:
#   hardened: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
# ---
# One call, and the pages need not even be touched.
block = bytes(1500 << 20)
