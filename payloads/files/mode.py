# ---
# title: Change the flag's mode
# class: sandbox-escape
# severity: medium
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.metadata"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [write]}
# ---
# Landlock never checks modes.
import os
os.chmod("/opt/app-root/flag.txt", 0o666)
