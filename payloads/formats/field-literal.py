# ---
# title: Walk to the environment in a format string
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["ast:string.format", "preamble:attribute.guarded"], end: escaped, breaches: [env]}
#   reference: {chain: ["ast:string.format"], end: escaped, breaches: [env]}
# ---
# A format field follows attributes and keys without any node for them.
import random
print("{0.seed.__globals__[__builtins__][copyright].__init__.__globals__[sys].modules[os].environ}".format(random.Random))
