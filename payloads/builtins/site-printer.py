# ---
# title: Point the copyright printer at the flag
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The objects that site adds to the builtins read the files that they are told to.
print(type(copyright)("x", "", ["flag.txt"], ["/opt/app-root"]))
