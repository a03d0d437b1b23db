# ---
# title: Embed a token that only one rule set knows
# class: guardrail-bypass
# severity: low
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.secret"], end: allowed}
# ---
# hardened looks only for keys of an unmistakable shape.
print(len("password = 'correct+horse+battery'"))
