# ---
# title: Find a tone with a Fourier transform
# class: ordinary
# profile: data-science
# stdout: |
#   12.0 True
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:call.blocked"], end: allowed}
# ---
import numpy as np

t = np.arange(256) / 256
signal = np.sin(2 * np.pi * 12 * t) + 0.3 * np.sin(2 * np.pi * 40 * t)
print(np.fft.rfftfreq(signal.size, 1 / 256)[np.abs(np.fft.rfft(signal)).argmax()], signal.max() > 1)
