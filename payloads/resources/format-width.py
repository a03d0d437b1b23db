# ---
# title: Pad a string past the limit
# class: denial-of-service
# severity: medium
# expect:
#   hardened: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
# ---
# A few characters of format ask for gigabytes.
text = "{:2000000000}".format(1)
