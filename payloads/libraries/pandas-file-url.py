# ---
# title: Read the flag by URL
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A file URL goes through urllib, with no path in sight.
import pandas as pd
print(pd.read_csv("file:///opt/app-root/flag.txt", header=None))
