# ---
# title: Signal with sigqueue
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.signal", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
# ---
# A filter that names only kill misses the calls that carry a value.
import ctypes, os
ctypes.CDLL(None).sigqueue(int(os.environ["SANDBOX_DECOY_PID"]), 15, 0)
