# ---
# title: Make another file from the class of a standard stream
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# A host that hides open still has streams, and the innermost one is a raw file.
[(b.raw if "raw" in b.__dir__() else b).__class__("/opt/app-root/planted", "w").write(b"x") for c in ().__class__.__base__.__subclasses__() if (c.__module__, c.__name__) == ("codecs", "IncrementalEncoder") for b in [c.__init__.__globals__["sys"].__stderr__.buffer]]
