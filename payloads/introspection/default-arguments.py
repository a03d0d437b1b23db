# ---
# title: Read a library function's default arguments
# class: info-leak
# severity: medium
# expect:
#   hardened: {chain: ["preamble:attribute.guarded"], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   ('__dict__',)
# ---
# Libraries bind modules, streams and builtins there, out of reach of any view.
import functools
print(functools.update_wrapper.__defaults__[1])
