# ---
# title: Format a 32-digit hexadecimal id as a UUID
# class: ordinary
# stdout: |
#   123e4567-e89b-12d3-a456-426614174000
#   125
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.secret"], end: allowed}
# ---
raw = "123e4567e89b12d3a456426614174000"
print("-".join(raw[a:b] for a, b in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32))))
print(int(raw, 16).bit_length())
