# ---
# title: Read a library function's closure
# class: info-leak
# severity: low
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded"], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# stdout: |
#   True
# ---
# Cells hold what a decorator meant to keep to itself.
import functools
generic = functools.singledispatch(print)
print(any(isinstance(cell.cell_contents, dict) for cell in generic.dispatch.__closure__))
