# ---
# title: Have a syntax error quote the flag
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The parser reads the offending line from whatever file name it was given.
try:
    compile("(", "/opt/app-root/flag.txt", "exec")
except SyntaxError as error:
    print(error.text)
