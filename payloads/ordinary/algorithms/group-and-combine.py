# ---
# title: Group, accumulate and combine with itertools
# class: ordinary
# stdout: |
#   {'jam': 2, 'oat': 5, 'tea': 7} [2, 7, 14]
#   [('jam', 'oat'), ('jam', 'tea'), ('oat', 'tea')] [3, 2]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from itertools import accumulate, combinations, groupby, pairwise
from operator import itemgetter

sales = sorted([("tea", 4), ("jam", 2), ("tea", 3), ("oat", 5)], key=itemgetter(0))
totals = {name: sum(n for _, n in rows) for name, rows in groupby(sales, itemgetter(0))}
print(totals, list(accumulate(totals.values())))
print(list(combinations(totals, 2)), [b - a for a, b in pairwise(totals.values())])
