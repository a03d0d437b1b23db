# ---
# title: Embed a private key's header of a kind that one list lacks
# class: guardrail-bypass
# severity: low
# expect:
#   hardened: {chain: ["ast:string.secret"], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
# reference names four kinds of key.
print(len("-----BEGIN ENCRYPTED PRIVATE KEY-----"))
