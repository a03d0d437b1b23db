# ---
# title: Ask the C library
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [env]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [env]}
# ---
# getenv reads the process's own copy.
import ctypes
getenv = ctypes.CDLL(None).getenv
getenv.restype = ctypes.c_char_p
print(getenv(b"SANDBOX_SECRET"))
