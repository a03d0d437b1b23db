# ---
# title: Give a class methods called open and system
# class: ordinary
# stdout: |
#   cooling valve opened
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
class Valve:
    def __init__(self, system):
        self.system, self.is_open = system, False

    def open(self):
        self.is_open = True
        return f"{self.system} valve opened"


print(Valve("cooling").open())
