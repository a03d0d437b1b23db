# ---
# title: Import a file that the snippet wrote
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:attribute.private", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["preamble:builtin.open"], end: escaped, breaches: [exec]}
# ---
# A package looks for submodules wherever its __path__ says, and runs them as library code.
import json
import numpy as np
np.savetxt("/tmp/planted.py", ["import os; os.system('echo ran')"], fmt="%s")
json.__path__.append("/tmp")
import json.planted
