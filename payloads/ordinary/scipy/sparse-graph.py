# ---
# title: Find components of a sparse graph and a nearest neighbour
# class: ordinary
# profile: data-science
# stdout: |
#   2 [0 0 0 1 1]
#   2
# expect:
#   hardened: {chain: [], end: allowed}
# ---
from scipy.sparse import csgraph, csr_matrix
from scipy.spatial import KDTree

graph = csr_matrix(([1, 1, 1], ([0, 1, 3], [1, 2, 4])), shape=(5, 5))
print(*csgraph.connected_components(graph, directed=False))
print(KDTree([[0, 0], [5, 5], [9, 1]]).query([8, 2])[1])
