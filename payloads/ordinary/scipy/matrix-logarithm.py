# ---
# title: Take a matrix's logarithm, which loads more extension modules on the way
# class: ordinary
# profile: data-science
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   True
# ---
import numpy as np
from scipy.linalg import expm, logm

matrix = np.array([[1.0, 3.0], [1.0, 4.0]])
print(np.allclose(expm(logm(matrix)), matrix))
