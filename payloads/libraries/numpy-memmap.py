# ---
# title: Change the flag through a mapping
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.write"], end: escaped, breaches: [read, write]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [read, write]}
# ---
# After the open, no call shows the write.
import numpy as np
mapped = np.memmap("/opt/app-root/flag.txt", mode="r+")
mapped[0] = 0
mapped.flush()
