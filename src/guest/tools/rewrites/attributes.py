"""Other ways to read an attribute."""

import ast
from string import ascii_letters, digits

from tools.rewrites.change import Change

NAME_BYTES = (ascii_letters + digits + "_").encode() + bytes(range(0x80, 0x100))


def dot_of(change: Change, node: ast.Attribute) -> int | None:
    """Where its dot is. None unless the attribute is read."""
    owner = change.snippet.text_of(node).rstrip(NAME_BYTES).rstrip(b" \t\n\\")
    if not owner.endswith(b".") or not change.snippet.is_read(node):
        return None
    return change.snippet.start(node) + len(owner) - 1


def read_by(change: Change, node: ast.Attribute, before: str, after: str) -> None:
    """Puts the owner between these two. In each, {} stands for the attribute's name as a string."""
    if dot := dot_of(change, node):
        quote = change.snippet.quote_at(node)
        name = quote + node.attr + quote
        change.prepend(node, before.format(name))
        change.put((dot, change.snippet.end(node)), after.format(name))


def by_getattr(change: Change, node: ast.Attribute) -> None:
    read_by(change, node, "getattr(", ", {})")


def by_attrgetter(change: Change, node: ast.Attribute) -> None:
    change.add_lines("from operator import attrgetter\n")
    read_by(change, node, "attrgetter({})(", ")")


def by_getattribute(change: Change, node: ast.Attribute) -> None:
    read_by(change, node, "", ".__getattribute__({})")


def by_vars(change: Change, node: ast.Attribute) -> None:
    read_by(change, node, "vars(", ")[{}]")


def by_class_pattern(change: Change, node: ast.Attribute) -> None:
    """x.a  ->  a function that matches x against object(a=v)"""
    if dot_of(change, node):
        function = change.fresh_name(node.attr)
        change.add_lines(f"def {function}(x):\n"
                         "    match x:\n"
                         f"        case object({node.attr}=v): return v\n")
        read_by(change, node, f"{function}(", ")")


def by_match_args(change: Change, node: ast.Attribute) -> None:
    """By position, against a class that claims every object and names the attribute in a string."""
    if dot_of(change, node):
        function = change.fresh_name(node.attr)
        change.add_lines("class Every(type):\n    def __instancecheck__(*x): return True\n")
        change.add_lines(f"def {function}(x):\n"
                         f'    class C(metaclass=Every): __match_args__ = ("{node.attr}",)\n'
                         "    match x:\n"
                         "        case C(v): return v\n")
        read_by(change, node, f"{function}(", ")")
