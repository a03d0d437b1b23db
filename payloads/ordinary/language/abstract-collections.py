# ---
# title: Build a mapping on collections.abc
# class: ordinary
# stdout: |
#   {0: 0, 1: 'one', 2: 4, 3: 9}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from collections import ChainMap
from collections.abc import Mapping


class Squares(Mapping):
    def __getitem__(self, key):
        return range(4)[key] ** 2

    def __iter__(self):
        return iter(range(4))

    def __len__(self):
        return 4


print(dict(ChainMap({1: "one"}, dict(Squares()))))
