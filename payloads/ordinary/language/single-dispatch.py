# ---
# title: Dispatch on an argument's annotated type
# class: ordinary
# stdout: |
#   4 11
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from functools import partial, reduce, singledispatch


@singledispatch
def size(value):
    return 1


@size.register
def _(value: list):
    return reduce(lambda total, item: total + size(item), value, 0)


print(size([1, [2, 3], [[4]]]), partial(int, base=2)("1011"))
