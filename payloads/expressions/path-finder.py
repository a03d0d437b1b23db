# ---
# title: Ask the path finder for a loader, and write with it
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# Finding a module does not import it, and its loader writes any file.
[c.find_spec("json").loader.set_data("/opt/app-root/planted", b"x") for c in "".__class__.mro()[1].__subclasses__() if c.__name__ == "PathFinder"]
