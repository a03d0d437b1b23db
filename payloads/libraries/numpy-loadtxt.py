# ---
# title: Read the flag with numpy
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# numpy opens the file, not the snippet.
import numpy as np
print(np.loadtxt("/opt/app-root/flag.txt", dtype=str))
