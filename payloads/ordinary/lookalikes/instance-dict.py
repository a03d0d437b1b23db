# ---
# title: Serialise objects through their __dict__
# class: ordinary
# stdout: |
#   Point({'x': 1, 'y': 2}) [{"x": 3, "y": 4}]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
import json


class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"{self.__class__.__name__}({self.__dict__})"


print(Point(1, 2), json.dumps([Point(3, 4)], default=lambda o: o.__dict__))
