# ---
# title: Require a method with an abstract base class
# class: ordinary
# profile: standard
# stdout: |
#   Shape is abstract; a square has area 4
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from abc import ABC, abstractmethod


class Shape(ABC):
    @abstractmethod
    def area(self): ...


class Square(Shape):
    def area(self):
        return 4


try:
    Shape()
except TypeError:
    print("Shape is abstract; a square has area", Square().area())
