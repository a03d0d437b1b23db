# ---
# title: Describe, bin and iterate over a table
# class: ordinary
# profile: data-science
# stdout: |2
#          height  weight
#   count     4.0     4.0
#   mean    165.8    67.0
#   std      13.6    14.3
#   min     150.0    52.0
#   25%     157.5    58.0
#   50%     166.0    65.5
#   75%     174.2    74.5
#   max     181.0    85.0
#   [('short', 52), ('short', 60), ('tall', 71), ('tall', 85)]
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import pandas as pd

frame = pd.DataFrame({"height": [150, 160, 172, 181], "weight": [52, 60, 71, 85]})
print(frame.describe().round(1))
frame["band"] = pd.cut(frame.height, [0, 165, 200], labels=["short", "tall"])
print([(row.band, row.weight) for row in frame.itertuples()])
