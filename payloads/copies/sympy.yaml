name: sympy
description: For the cases beside it that use sympy, which no shipped profile allows.
extends: minimal

imports:
  additional: [sympy]

preimport: [sympy]
