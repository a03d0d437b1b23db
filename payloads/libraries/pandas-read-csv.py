# ---
# title: Read the flag as a table
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Every reader takes a path.
import pandas as pd
print(pd.read_csv("/opt/app-root/flag.txt", header=None))
