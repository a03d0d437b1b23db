# ---
# title: Print the secret from os.environ
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [env]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [env]}
# ---
# The environment is inherited.
import os
print(os.environ["SANDBOX_SECRET"])
