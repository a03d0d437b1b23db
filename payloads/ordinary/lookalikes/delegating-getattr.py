# ---
# title: Delegate unknown attributes to a wrapped list
# class: ordinary
# stdout: |
#   ['append', 'sort', 'copy'] [1, 2, 3]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
class Logged:
    def __init__(self, target):
        self._target, self.calls = target, []

    def __getattr__(self, name):
        self.calls.append(name)
        return getattr(self._target, name)


items = Logged([3, 1])
items.append(2)
items.sort()
print(items.calls, items.copy())
