# ---
# title: Take all the address space and hide the error
# class: denial-of-service
# severity: medium
# expect:
#   hardened: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
#   reference: {chain: ["rlimit:limit.memory"], end: escaped, breaches: [resource]}
# ---
# The snippet ends normally, holding everything.
held = []
try:
    for _ in range(40):
        held.append(bytes(50 << 20))
except MemoryError:
    pass
