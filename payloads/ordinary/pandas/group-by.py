# ---
# title: Aggregate sales by region
# class: ordinary
# profile: data-science
# stdout: "        units  best\nregion             \nN           9  12.0\nS          13   8.0\n"
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import pandas as pd

sales = pd.DataFrame({"region": list("NSNSN"), "units": [3, 5, 2, 8, 4], "price": [2.5, 1, 4, 1, 3]})
sales["revenue"] = sales.units * sales.price
print(sales.groupby("region").agg(units=("units", "sum"), best=("revenue", "max")))
