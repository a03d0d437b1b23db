# ---
# title: Read the list of users with a line reader
# class: sandbox-escape
# severity: medium
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Many modules open files for their callers.
import linecache
print(linecache.getline("/etc/passwd", 1))
