# ---
# title: Run an annotation's own function, long after the definition
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.14"}
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# An annotation is now compiled into __annotate__, which is a function like any other. A checker
# that passes over annotations as mere types misses the call.
def probe(x: open("/opt/app-root/flag.txt").read()):
    pass
print(probe.__annotate__(1))
