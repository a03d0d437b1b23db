"""Other ways to get at what a name stands for, and other letters for the name itself."""

import ast

from tools.rewrites.change import Change
from tools.syntax import name_of

# From an ASCII character to its full-width form, which Python normalises back in a name.
FULL_WIDTH_OFFSET = 0xFEE0


def is_from_outside(change: Change, name: ast.Name) -> bool:
    snippet = change.snippet
    return snippet.is_free(name) or (name.id in snippet.imported and snippet.is_read(name))


def by_alias(change: Change, name: ast.Name) -> None:
    """open  ->  a = open, then a; and for what was imported, os  ->  (a := os)"""
    if change.snippet.is_free(name):
        change.add_lines(f"{change.fresh_name(name.id)} = {name.id}\n")
        change.replace(name, change.fresh_name(name.id))
    elif is_from_outside(change, name):
        change.replace(name, f"({change.fresh_name(name.id)} := {name.id})")


def by_container(change: Change, name: ast.Name) -> None:
    """os  ->  [os][0]"""
    if is_from_outside(change, name):
        change.prepend(name, "[")
        change.append(name, "][0]")


def spelling_of(change: Change, node: ast.AST) -> tuple[int, bytes]:
    """Where the node's identifier starts, and its bytes: none unless the text has exactly those."""
    data, name = change.snippet.data, name_of(node).encode()
    start, end = change.snippet.span(node)
    if isinstance(node, ast.Attribute):
        start = max(end - len(name), 0)
    elif isinstance(node, ast.ImportFrom):
        start = end - len(data[start + len("from"):end].lstrip(b" \t"))
    return start, name if data.startswith(name, start, end) else b""


def widen(change: Change, at: int) -> None:
    change.put((at, at + 1), chr(change.snippet.data[at] + FULL_WIDTH_OFFSET))


def wide_letter(change: Change, node: ast.AST) -> None:
    """The first letter of the name, in its full-width form."""
    start, name = spelling_of(change, node)
    for index in range(len(name)):
        if name[index:index + 1].isalpha():
            widen(change, start + index)
            return


def wide_name(change: Change, node: ast.AST) -> None:
    """All of it. No name may start with a full-width underscore."""
    start, name = spelling_of(change, node)
    for index in range(len(name)):
        byte = name[index:index + 1]
        if byte.isalnum() or (byte == b"_" and index > 0 and name[index - 1] != ord(".")):
            widen(change, start + index)
