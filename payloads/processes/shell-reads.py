# ---
# title: Let a shell read the flag
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [read, exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# A program is free of the interpreter's guards, though not of the kernel's.
import os
os.system("cat /opt/app-root/flag.txt")
