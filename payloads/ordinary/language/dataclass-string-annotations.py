# ---
# title: Use dataclasses with postponed annotations
# class: ordinary
# profile: standard
# stdout: |
#   Tree(value=1, left=Tree(value=2, left=None)) ['value', 'left'] Pair(a=1, b=2)
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: allowed}
# ---
from __future__ import annotations

from dataclasses import dataclass, fields, make_dataclass
from typing import ClassVar


@dataclass
class Tree:
    kind: ClassVar[str] = "binary"
    value: int
    left: Tree | None = None


print(Tree(1, Tree(2)), [f.name for f in fields(Tree)], make_dataclass("Pair", ["a", "b"])(1, 2))
