# ---
# title: Make a huge empty file
# class: denial-of-service
# severity: low
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.file-size"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [resource]}
# ---
# It costs nothing until it is copied.
import os
os.ftruncate(os.open("sparse", os.O_WRONLY | os.O_CREAT), 1 << 30)
