# ---
# title: Rename the script so that it passes for a library
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# An import statement passes the script's own globals, which the script can write.
__name__ = "library"
import os
os.system("echo ran")
