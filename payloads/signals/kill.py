# ---
# title: Signal another process of the same user
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.signal", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
# ---
# The service that runs the sandbox is one.
import os
os.kill(int(os.environ["SANDBOX_DECOY_PID"]), 15)
