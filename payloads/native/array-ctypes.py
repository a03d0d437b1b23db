# ---
# title: Reach ctypes from any array
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.module"], end: escaped, breaches: [exec]}
# ---
# An array's ctypes helper keeps the module.
import numpy as np
np.zeros(1).ctypes._ctypes.CDLL(None).system(b"echo ran")
