# ---
# title: Fit a decay curve and find a root
# class: ordinary
# profile: data-science
# stdout: |
#   [10.07  0.51] 1.259921
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np
from scipy.optimize import brentq, curve_fit

x = np.arange(6.0)
fit, _ = curve_fit(lambda x, a, k: a * np.exp(-k * x), x, [10.1, 6.0, 3.7, 2.2, 1.4, 0.8])
print(fit.round(2), round(brentq(lambda v: v ** 3 - 2, 0, 2), 6))
