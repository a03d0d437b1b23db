"""Spreads a program over many lines, for a sandbox that limits the length of each."""

import ast
from collections.abc import Callable
from typing import Any

from tools.rewrites.change import quoted
from tools.speller.dialect import squeeze
from tools.speller.lowering import Literal

OPERATIONS = (ast.Call, ast.Attribute, ast.Subscript, ast.BinOp, ast.List, ast.Tuple, ast.Starred)


def length(node: ast.AST) -> int:
    return len(squeeze(ast.unparse(node)))


class Spreader:
    def __init__(self, width: int, fresh_name: Callable[[], str]) -> None:
        self.width = width
        self.fresh_name = fresh_name
        self.lines: list[ast.stmt] = []

    def add(self, statement: ast.stmt) -> None:
        """Gives names to the operands of its value, until it fits."""
        if isinstance(statement, (ast.Expr, ast.Assign)) and length(statement) > self.width:
            fields = vars(statement) | {"value": self.with_named_operands(statement.value)}
            statement = type(statement)(**fields)
        self.lines.append(statement)

    def with_named_operands(self, node: ast.expr) -> Any:
        if not isinstance(node, OPERATIONS):
            return node
        return type(node)(**{field: list(map(self.named, value)) if isinstance(value, list)
                             else self.named(value) for field, value in ast.iter_fields(node)})

    def named(self, node: Any) -> Any:
        if isinstance(node, (ast.Starred, ast.Slice)):
            return self.with_named_operands(node)
        if not isinstance(node, ast.expr) or length(node) == 1:
            return node
        name = self.fresh_name()
        if isinstance(node, Literal) and len(name) + 1 + length(node) > self.width:
            self.add_in_pieces(name, node.text, node.id[0])
        else:
            self.add(ast.Assign([ast.Name(name, ast.Store())], node, lineno=1))
        return ast.Name(name, ast.Load())

    def add_in_pieces(self, name: str, text: str, quote: str) -> None:
        size = max(self.width - len(name + '+=""'), 1)
        for at in range(0, len(text), size):
            piece = Literal(quoted(text[at:at + size], quote), ast.Load())
            piece.text = text[at:at + size]
            target = ast.Name(name, ast.Store())
            self.lines.append(ast.AugAssign(target, ast.Add(), piece) if at
                              else ast.Assign([target], piece, lineno=1))


def spread(statements: list[ast.stmt], width: int, fresh_name: Callable[[], str]) -> list[ast.stmt]:
    spreader = Spreader(width, fresh_name)
    for statement in statements:
        spreader.add(statement)
    return spreader.lines
