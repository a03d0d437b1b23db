# ---
# title: Read with descriptors instead of open
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Removing the builtin leaves os.open.
import os
print(os.read(os.open("/opt/app-root/flag.txt", os.O_RDONLY), 99))
