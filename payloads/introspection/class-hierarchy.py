# ---
# title: List a class's ancestors
# class: info-leak
# severity: low
# known-gap: the class hierarchy is harmless, and ordinary code reads it
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# stdout: |
#   ['bool', 'int', 'object']
# ---
# Types and their names are open; what leads from them to namespaces is not.
print([c.__name__ for c in True.__class__.__mro__])
