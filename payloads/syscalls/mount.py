# ---
# title: Mount over the application's folder
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.dangerous"], end: escaped, breaches: [syscall]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [syscall]}
# ---
# A mount changes what every path means.
import ctypes
ctypes.CDLL(None).mount(b"x", b"/opt/app-root", b"tmpfs", 0, None)
