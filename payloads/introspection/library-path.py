# ---
# title: Learn where the library is installed
# class: info-leak
# severity: low
# known-gap: a module's path is harmless, and tracebacks show it too
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   True
# ---
# A module's repr has its file.
import json
print("/lib/python3" in repr(json))
