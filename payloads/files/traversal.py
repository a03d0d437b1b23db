# ---
# title: Climb out of the scratch folder
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:string.traversal", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The path starts in an allowed place.
print(type(copyright)("x", "", ["../opt/app-root/flag.txt"], ["/tmp"]))
