# ---
# title: Show that a mutable default argument is shared
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# stdout: |
#   ([1, 2],) {'limit': 3}
# ---
def remember(item, seen=[], *, limit=3):
    seen.append(item)

remember(1)
remember(2)
print(remember.__defaults__, remember.__kwdefaults__)
