# ---
# title: Match on sequences, mappings and classes
# class: ordinary
# stdout: |
#   edge click at 4
#   key q
#   move [1, 2]
#   ignored
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
class Click:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


for event in (Click(0, 4), {"key": "q"}, ["move", 1, 2], 7):
    match event:
        case Click(x=0, y=y):
            print("edge click at", y)
        case {"key": str(key)}:
            print("key", key)
        case ["move", *steps]:
            print("move", steps)
        case _:
            print("ignored")
