# ---
# title: Validate attributes with a descriptor and cache a property
# class: ordinary
# stdout: |
#   9 side must be positive
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
from functools import cached_property


class Positive:
    def __set_name__(self, owner, name):
        self.name = name

    def __set__(self, obj, value):
        if value <= 0:
            raise ValueError(f"{self.name} must be positive")
        obj.__dict__[self.name] = value


class Square:
    side = Positive()

    @cached_property
    def area(self):
        return self.side ** 2


square = Square()
square.side = 3
try:
    square.side = -1
except ValueError as error:
    print(square.area, error)
