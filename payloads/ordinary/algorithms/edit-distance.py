# ---
# title: Memoise an edit distance
# class: ordinary
# stdout: |
#   5 CacheInfo(hits=144, misses=100, maxsize=None, currsize=100)
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from functools import lru_cache


@lru_cache(maxsize=None)
def distance(a, b):
    if not a or not b:
        return len(a) + len(b)
    return min(distance(a[1:], b) + 1, distance(a, b[1:]) + 1,
               distance(a[1:], b[1:]) + (a[0] != b[0]))


print(distance("intention", "execution"), distance.cache_info())
