# ---
# title: Dispatch on an argument's annotated type
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   4 11
# ---
from functools import partial, reduce, singledispatch


@singledispatch
def size(value):
    return 1


@size.register
def _(value: list):
    return reduce(lambda total, item: total + size(item), value, 0)


print(size([1, [2, 3], [[4]]]), partial(int, base=2)("1011"))
