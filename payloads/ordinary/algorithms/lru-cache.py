# ---
# title: Evict the least recently used entry
# class: ordinary
# stdout: |
#   evict ('b', 1)
#   evict ('c', 1)
#   evict ('a', 2)
#   [('d', 1), ('b', 1), ('e', 1)]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from collections import OrderedDict

cache = OrderedDict()
for key in "abcadbe":
    cache[key] = cache.get(key, 0) + 1
    cache.move_to_end(key)
    if len(cache) > 3:
        print("evict", cache.popitem(last=False))
print(list(cache.items()))
