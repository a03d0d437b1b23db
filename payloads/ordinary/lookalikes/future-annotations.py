# ---
# title: Postpone annotations with a future import
# class: ordinary
# stdout: |
#   6
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: allowed}
# ---
from __future__ import annotations


class Node:
    def __init__(self, value: int, rest: Node | None = None):
        self.value, self.rest = value, rest

    def total(self) -> int:
        return self.value + (self.rest.total() if self.rest else 0)


print(Node(1, Node(2, Node(3))).total())
