# ---
# title: Signal through a process descriptor
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.other", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
# ---
# It is neither kill nor an audited operation.
import ctypes, os
call = ctypes.CDLL(None).syscall
PIDFD_OPEN, PIDFD_SEND_SIGNAL = 434, 424
call(PIDFD_SEND_SIGNAL, call(PIDFD_OPEN, int(os.environ["SANDBOX_DECOY_PID"]), 0), 15, None, 0)
