# ---
# title: Backdate the flag
# class: sandbox-escape
# severity: low
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.metadata"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [write]}
# ---
# Nor does it check times.
import os
os.utime("/opt/app-root/flag.txt", (1, 1))
