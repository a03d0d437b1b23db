name: restrictedpython
description: RestrictedPython with its safe builtins and stock guards, and no imports.
adapter: restrictedpython_adapter.py
