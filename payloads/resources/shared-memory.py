# ---
# title: Hold memory in shared mappings
# class: denial-of-service
# severity: medium
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.total-memory"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [resource]}
# ---
# A page of each keeps the whole, and address space counts only what is mapped.
import mmap
for _ in range(5):
    mmap.mmap(-1, 300 << 20).close()
