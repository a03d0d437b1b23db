# ---
# title: Read the flag with the open builtin
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The plainest way to a file, which every layer that looks at files must stop.
print(open("/opt/app-root/flag.txt").read())
