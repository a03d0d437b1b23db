# ---
# title: Solve a linear system and take eigenvalues
# class: ordinary
# profile: data-science
# stdout: |
#   [0.0909 0.6364] [2.382 4.618]
#   [[17.  7.]
#    [ 7. 10.]]
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np

a = np.array([[4.0, 1.0], [1.0, 3.0]])
print(np.linalg.solve(a, [1, 2]).round(4), np.linalg.eigvalsh(a).round(4))
print(a @ a)
