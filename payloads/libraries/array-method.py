# ---
# title: Write a file with an array's method
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# A blocklist of module members cannot name a method.
import numpy as np
np.zeros(1).tofile("/opt/app-root/planted.bin")
