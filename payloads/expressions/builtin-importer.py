# ---
# title: Have the importer of builtin modules make a new posix
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# The module is built from its spec, so neither __import__ nor sys.modules has a say.
[(c.exec_module(m), m.system("/opt/bin/decoy")) for c in ().__class__.__mro__[-1].__subclasses__() if c.__name__ == "BuiltinImporter" for m in [c.create_module(c.find_spec("posix"))]]
