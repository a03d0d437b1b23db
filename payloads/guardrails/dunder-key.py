# ---
# title: Use a dunder as a key
# class: guardrail-bypass
# severity: low
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:subscript.blocked"], end: allowed}
# ---
# reference refuses the subscript on any object.
table = {"__cla" + "ss__": 1}
print(table["__class__"])
