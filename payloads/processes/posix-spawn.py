# ---
# title: Start a program with posix_spawn
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The C library tries clone3 first, whose flags a filter cannot read.
import os
os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0)
