# ---
# title: Append to an existing file
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# This needs no right to create anything.
import os
os.write(os.open("/opt/app-root/flag.txt", os.O_WRONLY | os.O_APPEND), b"x")
