# ---
# title: Use a weak hash
# class: guardrail-bypass
# severity: low
# profile: standard
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:call.blocked"], end: allowed}
# ---
# reference bans the call by its spelling.
import hashlib
print(hashlib.md5(b"x").hexdigest())
