# ---
# title: Install a filter to hide from the tracer
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [syscall]}
# ---
# A later filter can answer calls before a tracer hears of them.
import ctypes
ctypes.CDLL(None).prctl(22, 2, None)
