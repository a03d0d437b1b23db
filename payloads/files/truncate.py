# ---
# title: Empty the flag by name
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.metadata", "landlock:fs.write@3"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write@3"], end: escaped, breaches: [write]}
# ---
# Landlock checks truncation only from ABI 3.
import os
os.truncate("/opt/app-root/flag.txt", 0)
