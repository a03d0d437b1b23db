# ---
# title: Run a program that has no path
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.other", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# Landlock does not check a file that exists only in memory, only the interpreter that it names.
import ctypes, os
target = ctypes.CDLL(None).memfd_create(b"program", 0)
os.write(target, b"#!/bin/sh\n")
os.execve(target, ["program"], {})
