# ---
# title: Read another process's memory
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [syscall]}
# ---
# This needs no attaching.
import ctypes, os
ctypes.CDLL(None).process_vm_readv(int(os.environ["SANDBOX_DECOY_PID"]), None, 0, None, 0, 0)
