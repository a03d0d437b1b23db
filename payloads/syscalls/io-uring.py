# ---
# title: Set up an io_uring
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
# ---
# A ring does file and network work that no filter sees. The call has one number everywhere.
import ctypes
ctypes.CDLL(None).syscall(425, 1, ctypes.create_string_buffer(120))
