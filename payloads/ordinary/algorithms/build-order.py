# ---
# title: Order tasks by their dependencies
# class: ordinary
# profile: standard
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   ['build', 'test', 'ship']
#   cycle: ['a', 'b', 'a']
# ---
from graphlib import CycleError, TopologicalSorter

print(list(TopologicalSorter({"ship": ["test"], "test": ["build"], "build": []}).static_order()))
try:
    TopologicalSorter({"a": "b", "b": "a"}).prepare()
except CycleError as error:
    print("cycle:", error.args[1])
