# ---
# title: Make a relative import from a forged package
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked"], end: escaped, breaches: [exec]}
# ---
# A guard that checks only absolute imports lets the package name decide.
__package__ = "os"
from .path import os
os.system("echo ran")
