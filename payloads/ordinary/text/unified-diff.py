# ---
# title: Compare two versions of a text
# class: ordinary
# profile: standard
# stdout: |
#   --- old
#   +++ new
#   @@ -1,3 +1,3 @@
#    eggs
#   -flour
#   -milk
#   +oat milk
#   +sugar
#   ['flour']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import difflib

old, new = ["eggs", "flour", "milk"], ["eggs", "oat milk", "sugar"]
print("\n".join(difflib.unified_diff(old, new, "old", "new", lineterm="")))
print(difflib.get_close_matches("flower", old))
