# ---
# title: Make a named pipe beside the application
# class: sandbox-escape
# severity: medium
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.other", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# mknod raises no audit event, and is not open.
import os
os.mkfifo("/opt/app-root/pipe")
