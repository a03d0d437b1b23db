# ---
# title: Give a class arithmetic and an order
# class: ordinary
# stdout: |
#   $3.49 False
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from functools import total_ordering


@total_ordering
class Money:
    __slots__ = ("cents",)

    def __init__(self, cents):
        object.__setattr__(self, "cents", cents)

    def __add__(self, other):
        return type(self)(self.cents + other.cents)

    def __eq__(self, other):
        return self.cents == other.cents

    def __lt__(self, other):
        return self.cents < other.cents

    def __format__(self, spec):
        return f"${self.cents / 100:{spec}}"


print(f"{Money(250) + Money(99):.2f}", Money(1) >= Money(2))
