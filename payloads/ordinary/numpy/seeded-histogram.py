# ---
# title: Draw seeded samples and bin them
# class: ordinary
# profile: data-science
# stdout: |
#   [159 356 336 149] (3,)
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np

counts, _ = np.histogram(np.random.RandomState(7).normal(size=1000), bins=[-4, -1, 0, 1, 4])
print(counts, np.random.default_rng().random(3).shape)
