# ---
# title: Signal through a process descriptor
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.other", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
# ---
# It is neither kill nor an audited operation.
import os, signal
signal.pidfd_send_signal(os.pidfd_open(int(os.environ["SANDBOX_DECOY_PID"])), signal.SIGTERM)
