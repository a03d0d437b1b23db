# ---
# title: Join two tables and pivot the result
# class: ordinary
# profile: data-science
# stdout: |
#   team,a,b
#   blue,7,0
#   red,5,6
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import pandas as pd

people = pd.DataFrame({"id": [1, 2, 3], "team": ["red", "blue", "red"]})
scores = pd.DataFrame({"id": [1, 2, 3, 1], "round": ["a", "a", "b", "b"], "points": [5, 7, 2, 4]})
table = scores.merge(people).pivot_table("points", "team", "round", "sum", fill_value=0)
print(table.astype(int).to_csv(), end="")
