# ---
# title: Allocate an array past the limit
# class: denial-of-service
# severity: medium
# profile: data-science
# expect:
#   hardened: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
# ---
# numpy has its own allocator.
import numpy as np
block = np.empty(2 << 30, dtype="u1")
