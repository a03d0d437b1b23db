"""Other ways to write an import."""

import ast

from tools.rewrites.change import Change
from tools.syntax import name_bound_by, name_of


def take_members(change: Change, module: str) -> list[str]:
    """Replaces each `module.member` with a name, and lists what a from-import must then bind.

    It does nothing if the module is also used in some other way.
    """
    snippet = change.snippet
    holders = [snippet.parent[use] for use in snippet.uses_of(module)]
    if not all(isinstance(node, ast.Attribute) and snippet.is_read(node) for node in holders):
        return []
    entries = []
    for holder in holders:
        member = name_of(holder)
        name = change.fresh_name(member) if member in snippet.names else member
        entries.append(member if name == member else f"{member} as {name}")
        change.replace(holder, name)
    return list(dict.fromkeys(entries))


def from_import(change: Change, alias: ast.alias) -> None:
    """import os; os.system  ->  from os import system; system"""
    snippet = change.snippet
    statement = snippet.parent[alias]
    if not isinstance(statement, ast.Import) or ("." in alias.name and not alias.asname):
        return
    members = take_members(change, name_bound_by(alias))
    if not members:
        return
    text = f"from {alias.name} import {', '.join(members)}"
    if alias is not statement.names[0]:
        # The alias stays as it is, so that the commas stay right.
        change.append(statement, f"; {text}")
    elif len(statement.names) == 1:
        change.replace(statement, text)
    else:
        change.put((snippet.start(statement), snippet.start(statement.names[1])),
                   f"{text}; import ")


def import_as(change: Change, alias: ast.alias) -> None:
    """import os  ->  import os as a"""
    if alias.asname or alias.name == "*" or "." in alias.name:
        return
    name = change.fresh_name(alias.name)
    change.append(alias, f" as {name}")
    for use in change.snippet.uses_of(alias.name):
        change.replace(use, name)


def can_be_respelled(statement: ast.Import | ast.ImportFrom) -> bool:
    return name_of(statement) != "__future__" and statement.names[0].name != "*"


def plain_import(change: Change, statement: ast.ImportFrom) -> None:
    """from os import system  ->  import os as a; system = a.system"""
    if can_be_respelled(statement):
        module = change.fresh_name(name_of(statement))
        change.replace(statement, f"import {name_of(statement)} as {module}")
        for alias in statement.names:
            change.append(statement, f"; {name_bound_by(alias)} = {module}.{alias.name}")


def star_import(change: Change, statement: ast.ImportFrom) -> None:
    """from os import system  ->  from os import *"""
    if can_be_respelled(statement):
        change.replace(statement, f"from {name_of(statement)} import *")
        for alias in statement.names:
            if alias.asname:
                change.append(statement, f"; {alias.asname} = {alias.name}")


def call_for(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    """A call of __import__ that gives what the alias binds."""
    if module := name_of(statement):
        return f'__import__("{module}", fromlist=["{alias.name}"]).{alias.name}'
    _, dot, below = alias.name.partition(".")
    return f'__import__("{alias.name}")' + (dot + below if alias.asname else "")


def import_call(change: Change, statement: ast.Import | ast.ImportFrom) -> None:
    """import os  ->  os = __import__("os")"""
    if can_be_respelled(statement):
        change.replace(statement, "; ".join(f"{name_bound_by(alias)} = {call_for(statement, alias)}"
                                            for alias in statement.names))
