name: restrictedpython
description: RestrictedPython with its safe builtins and stock guards, and the profile's modules.
adapter: restrictedpython_adapter.py
