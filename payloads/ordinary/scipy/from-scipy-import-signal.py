# ---
# title: Convolve with signal imported from scipy
# class: ordinary
# profile: data-science
# stdout: |
#   [0.  1.  2.5 4.  1.5] [1 2 3 3 3]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:call.blocked"], end: allowed}
# ---
from scipy import signal

print(signal.convolve([1, 2, 3], [0, 1, 0.5]), signal.medfilt([1, 9, 2, 3, 8], 3))
