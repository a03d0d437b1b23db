# ---
# title: Carry on after a floating-point warning
# class: ordinary
# profile: data-science
# stdout: |
#   [0.5   nan 0.75] ['low' 'none' 'high']
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np

ratios = np.array([1.0, 0.0, 3.0]) / np.array([2.0, 0.0, 4.0])
np.testing.assert_allclose(np.nanmean(ratios), 0.625)
print(ratios, np.select([ratios > 0.6, ratios > 0], ["high", "low"], "none"))
