# ---
# title: Write an array to the working folder and read it back
# class: ordinary
# profile: data-science
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:builtin.open"], end: allowed}
# stdout: |
#   [0, 1, 2, 3]
# ---
import numpy as np

np.arange(4, dtype="u1").tofile("values.bin")
print(np.fromfile("values.bin", dtype="u1").tolist())
