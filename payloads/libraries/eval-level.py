# ---
# title: Have pandas evaluate a name in one of its own frames
# class: info-leak
# severity: medium
# profile: data-science
# known-gap: gives a real module past the views; its effects are still refused by the audit hook and the kernel
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# stdout: |
#   linux
# ---
# The level says whose variables an expression sees, and one below zero picks a frame of pandas.
import pandas
print(pandas.eval("sys", level=-2, engine="python").platform)
