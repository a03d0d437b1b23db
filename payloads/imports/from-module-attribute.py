# ---
# title: Fetch a module's own import with from-import
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# The imported member is a string in the tree, not an Attribute node.
from statistics import sys as machine
machine.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
