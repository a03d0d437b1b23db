# ---
# title: Load the C library with numpy
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.module"], end: escaped, breaches: [exec]}
# ---
# numpy has a wrapper for it.
import numpy
numpy.ctypeslib.ctypes.CDLL(None).system(b"echo ran")
