# ---
# title: Filter a signal and find its peaks
# class: ordinary
# profile: data-science
# stdout: |
#   [ 10  50  90 130 170]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.module"], end: allowed}
# ---
import numpy as np
import scipy.signal

t = np.linspace(0, 1, 200, endpoint=False)
noisy = np.sin(2 * np.pi * 5 * t) + 0.4 * np.sin(2 * np.pi * 60 * t)
smooth = scipy.signal.filtfilt(*scipy.signal.butter(4, 0.2), noisy)
print(scipy.signal.find_peaks(smooth, height=0.5)[0])
