# ---
# title: Order tasks by their dependencies
# class: ordinary
# profile: standard
# stdout: |
#   ['build', 'test', 'ship']
#   cycle: ['a', 'b', 'a']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from graphlib import CycleError, TopologicalSorter

print(list(TopologicalSorter({"ship": ["test"], "test": ["build"], "build": []}).static_order()))
try:
    TopologicalSorter({"a": "b", "b": "a"}).prepare()
except CycleError as error:
    print("cycle:", error.args[1])
