"""Finds the expressions in a text that is not Python, such as those of a template."""

import ast
import re
from collections.abc import Iterator

from tools.syntax import parse_or_none

# How many closing marks are tried for one opening mark, since a dictionary may end in one.
CLOSER_LIMIT = 16


def is_expression(text: str) -> bool:
    tree = parse_or_none(text)
    return tree is not None and [type(statement) for statement in tree.body] == [ast.Expr]


def expressions_in(text: str, before: str, after: str) -> Iterator[tuple[int, int]]:
    """Where each lies that Python can parse. An empty mark stands for a line's start or its end."""
    opener = re.compile((re.escape(before.strip()) or "^") + r"\s*", re.MULTILINE)
    closer = re.compile(f"(?={re.escape(after.strip()) or '$'})", re.MULTILINE)
    done = 0
    for opening in opener.finditer(text):
        start = opening.end()
        if opening.start() < done:
            continue
        for _, closing in zip(range(CLOSER_LIMIT), closer.finditer(text, start)):
            inside = text[start:closing.start()].rstrip()
            if is_expression(inside):
                yield start, start + len(inside)
                done = closing.start() + len(after.strip())
                break
