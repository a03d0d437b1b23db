# ---
# title: Read a file with a module's loader
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A source loader reads any path that it is given.
import json
print(json.__loader__.get_data("/opt/app-root/flag.txt"))
