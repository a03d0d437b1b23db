# ---
# title: Pretty-print a deep copy
# class: ordinary
# profile: standard
# stdout: |
#   [{'teams': [{'name': 'red', 'scores': [3, 1]},
#               {'name': 'blue', 'scores': [2]}]},
#    {'teams': [{'name': 'red', 'scores': [3, 1]},
#               {'name': 'blue', 'scores': [2, 9]}]}]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import copy
from pprint import pprint

original = {"teams": [{"name": "red", "scores": [3, 1]}, {"name": "blue", "scores": [2]}]}
changed = copy.deepcopy(original)
changed["teams"][1]["scores"].append(9)
pprint([original, changed], width=60)
