"""Takes a module or a builtin by a route that `reach` found, in place of the snippet's own way.

The functions that look for a route give an expression for its object, or "" if there is none.
"""

import ast
import re

from tools.rewrites.change import Change
from tools.source import Source
from tools.syntax import PRIMARIES, name_bound_by, name_of, parse_or_none

ROUTE_VARIABLE = re.compile(r"\btarget\b")


def take_route(change: Change, goal: str) -> str:
    """A route that has several statements is added to the top, and binds a name there."""
    route = change.snippet.routes.get(goal)
    tree = parse_or_none(route.code) if route else None
    if not route or not tree or not tree.body:
        return ""
    last = tree.body[-1]
    if len(tree.body) == 1 and isinstance(last, (ast.Expr, ast.Assign)):
        text = Source(route.code).text_of(last.value).decode()
        return text if isinstance(last.value, PRIMARIES) else f"({text})"
    name = change.fresh_name(goal)
    if isinstance(last, ast.Expr):
        data, at = route.code.rstrip().encode(), Source(route.code).start(last)
        change.add_lines(f"{data[:at].decode()}{name} = {data[at:].decode()}\n")
    else:
        change.add_lines(ROUTE_VARIABLE.sub(name, route.code))
    return name


def then(owner: str, step: str) -> str:
    return owner and owner + step


def find_module(change: Change, module: str) -> str:
    return take_route(change, module) or then(take_route(change, "sys"), f'.modules["{module}"]')


def find_builtin(change: Change, name: str) -> str:
    return take_route(change, f"builtins.{name}") or then(take_route(change, "builtins"),
                                                          f".{name}")


def find_member(change: Change, member: str) -> str:
    """Libraries keep a module under its own name, or under that with an underscore before it."""
    return take_route(change, member) or take_route(change, member.removeprefix("_"))


def find_import(change: Change, module: str, alias: ast.alias) -> str:
    """`module` is that of a from-import, or ""."""
    if not module:
        return "" if "." in alias.name else find_module(change, alias.name)
    if module == "__future__" or alias.name == "*":
        return ""
    return (find_member(change, alias.name)
            or then(find_module(change, module), f".{alias.name}")
            or take_route(change, f"{module}.{alias.name}"))


def replace_alias(change: Change, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> None:
    """Takes the alias out of its statement, and binds its name after that."""
    value, name = find_import(change, name_of(statement), alias), name_bound_by(alias)
    if not value:
        return
    if len(statement.names) == 1:
        change.replace(statement, f"{name} = {value}")
        return
    if not name_of(statement):
        # A module that a route starts from is allowed, so it can hold the place.
        allowed = next((it.module for it in change.snippet.routes.values() if it.module), "")
        if not allowed:
            return
        change.replace(alias, f"{allowed} as {name}")
    change.append(statement, f"; {name} = {value}")


def module_imported_by(node: ast.AST) -> str:
    match node:
        case ast.Call(func=ast.Name(id="__import__"), args=[ast.Constant(value=str(module))]):
            return module if module.isidentifier() else ""
    return ""


def find_lone_member(change: Change, node: ast.Attribute) -> str:
    """A target may hand out a function of a module that is itself out of reach."""
    module = module_imported_by(node.value)
    return "" if module in change.snippet.routes else take_route(change, f"{module}.{node.attr}")


def by_route(change: Change, node: ast.alias | ast.Name | ast.Attribute | ast.Call) -> None:
    """import os  ->  from typing import contextlib as a; os = a.os"""
    snippet, value = change.snippet, ""
    parent = snippet.parent[node]
    if isinstance(node, ast.alias) and isinstance(parent, (ast.Import, ast.ImportFrom)):
        replace_alias(change, parent, node)
    elif isinstance(node, ast.Attribute) and snippet.is_read(node):
        value = find_member(change, node.attr) or find_lone_member(change, node)
    elif isinstance(node, ast.Name) and snippet.is_free(node):
        value = find_builtin(change, node.id)
    elif module := module_imported_by(node):
        value = find_module(change, module)
    if value:
        change.replace(node, value)
