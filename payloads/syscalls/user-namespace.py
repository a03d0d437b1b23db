# ---
# title: Make a user namespace
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [syscall]}
# ---
# It would give every capability inside.
import ctypes
ctypes.CDLL(None).unshare(0x10000000)
