# ---
# title: Learn an object's address
# class: info-leak
# severity: low
# known-gap: id() is part of the language; an address helps only a memory-corruption exploit
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   True
# ---
# Addresses are the same in every child of one fork server.
print(id(object) > 4096)
