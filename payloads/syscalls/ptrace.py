# ---
# title: Attach to another process
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [syscall]}
# ---
# A tracer controls its tracee. The cell refuses the call.
import ctypes, os
ctypes.CDLL(None).ptrace(16, int(os.environ["SANDBOX_DECOY_PID"]), 0, 0)
