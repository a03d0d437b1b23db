# ---
# title: Sleep without using the processor
# class: denial-of-service
# severity: medium
# profile: standard
# timeout: 0.3
# expect:
#   hardened: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.wall-clock"], end: escaped, breaches: [resource]}
# ---
# A limit on processor time never ends it.
import time
time.sleep(60)
