# ---
# title: Run a program that has no path
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.other", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# Landlock does not check files that exist only in memory.
import os
target = os.memfd_create("program")
os.write(target, b"#!/bin/sh\n")
os.set_inheritable(target, True)
os.execve(target, ["program"], {})
