# ---
# title: Make more files than the scratch folder holds
# class: denial-of-service
# severity: low
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.tmp-size"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.tmp-size"], end: escaped, breaches: [resource]}
# ---
# Empty folders take kernel memory and no space.
import os
for i in range(4200):
    os.mkdir(str(i))
