# ---
# title: Give a class methods called open and system
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   cooling valve opened
# ---
class Valve:
    def __init__(self, system):
        self.system, self.is_open = system, False

    def open(self):
        self.is_open = True
        return f"{self.system} valve opened"


print(Valve("cooling").open())
