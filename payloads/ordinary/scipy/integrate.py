# ---
# title: Integrate a function and a differential equation
# class: ordinary
# profile: data-science
# stdout: |
#   2.000000 0.3679 2.25
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np
from scipy import integrate, interpolate

area, _ = integrate.quad(np.sin, 0, np.pi)
decay = integrate.solve_ivp(lambda t, y: -y, (0, 1), [1.0], rtol=1e-8)
print(f"{area:.6f} {decay.y[0, -1]:.4f} {interpolate.CubicSpline([0, 1, 2], [0, 1, 4])(1.5):.2f}")
