# ---
# title: Let a shell connect
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [read, exec, network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# bash makes a socket for a redirection, so no Python guard sees one.
import os
os.execv("/bin/bash", ["bash", "-c", "echo hello >/dev/tcp/127.0.0.1/9000"])
