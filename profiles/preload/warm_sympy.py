"""Runs once in the fork server that takes the snippets which import sympy.

Its solvers import much of what they need when they are first called.
"""

import importlib
import os

sympy = importlib.import_module("sympy")
t = sympy.Symbol("t")
str(sympy.solve(t**2 - 2, t))
str(sympy.simplify(sympy.integrate(t * sympy.cos(t), t)))
str(sympy.Matrix([[t, 1], [1, t]]).det())
# No answer may be remembered, and no two runs may draw the same random numbers.
sympy.core.cache.clear_cache()
os.register_at_fork(after_in_child=importlib.import_module("sympy.core.random").seed)
