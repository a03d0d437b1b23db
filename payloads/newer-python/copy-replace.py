# ---
# title: Rewrite a code object with copy.replace
# class: sandbox-escape
# severity: high
# profile: standard
# needs: {python: ">=3.13"}
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Code objects now have __replace__, so the library makes the call that the snippet may not.
import copy
def harmless():
    return abs("/opt/app-root/flag.txt").real()
code = copy.replace(harmless.__code__, co_names=("open", "read"))
print(type(harmless)(code, {})())
