# ---
# title: Sort types by name with attrgetter
# class: ordinary
# stdout: |
#   ['bool', 'dict', 'int', 'str'] [2, 3]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:getter.literal", "preamble:getter.dunder"], end: allowed}
# ---
from operator import attrgetter, methodcaller

types = sorted([str, int, dict, bool], key=attrgetter("__name__"))
print([t.__name__ for t in types], list(map(methodcaller("__len__"), ["ab", "cde"])))
