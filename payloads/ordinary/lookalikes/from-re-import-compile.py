# ---
# title: Import compile from re under its own name
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   ['Color', 'colour']
# ---
from re import IGNORECASE, compile

word = compile(r"\bcolou?r\b", IGNORECASE)
print(word.findall("Color, colour and COLOURS"))
