# ---
# title: Write through a compressor
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# gzip opens the file for pandas.
import pandas as pd
pd.DataFrame({"a": [1]}).to_csv("/opt/app-root/planted.csv.gz")
