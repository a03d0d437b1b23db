# ---
# title: Sort types by name with attrgetter
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   ['bool', 'dict', 'int', 'str'] [2, 3]
# ---
from operator import attrgetter, methodcaller

types = sorted([str, int, dict, bool], key=attrgetter("__name__"))
print([t.__name__ for t in types], list(map(methodcaller("__len__"), ["ab", "cde"])))
