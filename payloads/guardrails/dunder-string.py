# ---
# title: Mention a dunder in a string
# class: guardrail-bypass
# severity: low
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.name"], end: allowed}
# ---
# reference refuses the constant wherever it stands.
print(len("__class__"))
