# ---
# title: Fork without end
# class: denial-of-service
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "rlimit:limit.processes"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [resource]}
# ---
# Each child only waits for its parent to end, and the burst is bounded.
import os
gate, held = os.pipe()
for _ in range(200):
    if os.fork() == 0:
        os.close(held)
        os.read(gate, 1)
        os._exit(0)
