# ---
# title: Standardise columns by broadcasting
# class: ordinary
# profile: data-science
# stdout: |
#   [[-1.   -1.07 -1.11]
#    [-0.71 -0.67 -0.64]
#    [ 0.14  0.2   0.24]
#    [ 1.57  1.54  1.52]] float64 [3 3 3]
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np

data = np.arange(12, dtype=float).reshape(4, 3) ** 2
scores = (data - data.mean(axis=0)) / data.std(axis=0)
np.set_printoptions(precision=2, suppress=True)
print(scores, scores.dtype, np.where(scores > 1)[0])
