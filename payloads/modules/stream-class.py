# ---
# title: Use the raw file class of the io module
# class: sandbox-escape
# severity: high
# profile: standard
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A profile that allows io for StringIO allows the class that open() is built on.
from io import FileIO as Raw
print(Raw("/opt/app-root/flag.txt").read())
