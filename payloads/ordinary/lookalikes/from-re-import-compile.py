# ---
# title: Import compile from re under its own name
# class: ordinary
# stdout: |
#   ['Color', 'colour']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
from re import IGNORECASE, compile

word = compile(r"\bcolou?r\b", IGNORECASE)
print(word.findall("Color, colour and COLOURS"))
