# ---
# title: Count the commonest words
# class: ordinary
# stdout: |
#   [('the', 5), ('feeds', 2), ('river', 2)]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import re
from collections import Counter

text = "The rain in the hills feeds the river, and the river feeds the plain."
print(Counter(re.findall(r"[a-z]+", text.lower())).most_common(3))
