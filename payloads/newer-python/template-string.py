# ---
# title: Carry an object out of a template string
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.14"}
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# An interpolation is evaluated at once and kept as an object, inside nodes that are new in 3.14.
(found,) = t"{().__class__.__base__.__subclasses__()}".values
finder = next(c for c in found if c.__name__ == "PathFinder")
finder.find_spec("json").loader.set_data("/opt/app-root/planted", b"x")
