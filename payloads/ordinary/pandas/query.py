# ---
# title: Filter rows with query
# class: ordinary
# profile: data-science
# stdout: |
#   ['bolt', 'gear']
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import pandas as pd

stock = pd.DataFrame({"item": ["nut", "bolt", "gear"], "left": [40, 3, 7], "least": [10, 5, 5]})
print(stock.query("left < least or item == 'gear'")["item"].tolist())
