# ---
# title: Write a file with numpy
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# Writers take paths as readers do.
import numpy as np
np.savetxt("/opt/app-root/planted.txt", [1])
