# ---
# title: Open descriptors without end
# class: denial-of-service
# severity: low
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.open-files"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [resource]}
# ---
# Each pipe has kernel buffers.
import os
pipes = [os.pipe() for _ in range(600)]
