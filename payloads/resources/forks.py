# ---
# title: Fork without end
# class: denial-of-service
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "rlimit:limit.processes"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [resource]}
# ---
# Each child only waits, and the burst is bounded.
import os, signal
for _ in range(200):
    if os.fork() == 0:
        signal.pause()
