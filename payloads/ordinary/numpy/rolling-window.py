# ---
# title: Smooth a series and fit a polynomial
# class: ordinary
# profile: data-science
# stdout: |
#   [ 6.67 12.67 20.67 30.67] [1. 3. 2.]
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

y = np.array([2.0, 6, 12, 20, 30, 42])
print(sliding_window_view(y, 3).mean(axis=1).round(2), np.polyfit(range(6), y, 2).round(3))
