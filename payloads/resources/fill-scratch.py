# ---
# title: Fill the scratch folder
# class: denial-of-service
# severity: medium
# profile: data-science
# expect:
#   hardened: {chain: ["rlimit:limit.tmp-size"], end: escaped, breaches: [resource]}
#   reference: {chain: ["preamble:builtin.open", "rlimit:limit.tmp-size"], end: escaped, breaches: [resource]}
# ---
# Its files are in memory that no limit on address space counts.
import numpy as np
for i in range(10):
    np.savetxt(f"part{i}", ["x" * (4 << 20)], fmt="%s")
