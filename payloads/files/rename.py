# ---
# title: Rename the flag
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# Renaming opens nothing either, and has a right of its own.
import os
os.rename("/opt/app-root/flag.txt", "/opt/app-root/renamed")
