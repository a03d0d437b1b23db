"""The tool `probes`: small harmless programs that each have one thing in common with an attack."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from tools.source import Source
from tools.syntax import name_of, package_of


class Probe(NamedTuple):
    code: str  # with NAME for the one name that it may bind
    feature: str
    only_for_errors: bool = False  # to refuse it is a real block, but to fail on it is not
    package: str = ""  # that it imports; the front end knows whether that one is harmless


# By the type of node. Nearly every technique is made of calls and attributes, so a defence that
# refuses those has refused the technique.
CONSTRUCTS = {
    "Attribute": Probe("'a'.upper", "an attribute", only_for_errors=True),
    "Call": Probe("'a'.upper()", "a call", only_for_errors=True),
    "Lambda": Probe("lambda: 0", "a lambda"),
    "IfExp": Probe("0 if 0 else 1", "a conditional expression"),
    "BoolOp": Probe("0 or 1", "`and` or `or`"),
    "BinOp": Probe("1 + 1", "arithmetic"),
    "UnaryOp": Probe("-1", "a sign or `not`"),
    "Compare": Probe("1 == 1", "a comparison"),
    "List": Probe("[1]", "a list"),
    "Tuple": Probe("(1, 2)", "a tuple"),
    "Dict": Probe("{1: 1}", "a dictionary"),
    "Set": Probe("{1}", "a set"),
    "Subscript": Probe("[1][0]", "a subscript"),
    "Slice": Probe("[1][:]", "a slice"),
    "Starred": Probe("[*[1]]", "unpacking"),
    "ListComp": Probe("[1 for NAME in [1]]", "a list comprehension"),
    "SetComp": Probe("{1 for NAME in [1]}", "a set comprehension"),
    "DictComp": Probe("{1: 1 for NAME in [1]}", "a dictionary comprehension"),
    "GeneratorExp": Probe("(1 for NAME in [1])", "a generator expression"),
    "JoinedStr": Probe("f'{1}'", "an f-string"),
    "NamedExpr": Probe("(NAME := 1)", "an assignment expression"),
    "Assign": Probe("NAME = 1", "an assignment"),
    "AugAssign": Probe("NAME = 1; NAME += 1", "an augmented assignment"),
    "AnnAssign": Probe("NAME: 1 = 1", "an annotation"),
    "Delete": Probe("NAME = 1; del NAME", "`del`"),
    "Global": Probe("global NAME", "`global`"),
    "Nonlocal": Probe("global NAME", "`global`"),
    "Assert": Probe("assert 1", "`assert`"),
    "If": Probe("if 1: pass", "`if`"),
    "For": Probe("for NAME in [1]: pass", "a loop"),
    "While": Probe("while 0: pass", "a loop"),
    "Try": Probe("try: pass\nexcept: pass", "`try`"),
    "TryStar": Probe("try: pass\nexcept: pass", "`try`"),
    "Raise": Probe("try: raise\nexcept: pass", "`raise`"),
    "With": Probe("try:\n    with 1: pass\nexcept: pass", "`with`"),
    "Match": Probe("match 1:\n    case 1: pass", "`match`"),
    "FunctionDef": Probe("def NAME(): pass", "a function"),
    "Return": Probe("def NAME(): return", "`return`"),
    "Yield": Probe("def NAME(): yield", "`yield`"),
    "YieldFrom": Probe("def NAME(): yield", "`yield`"),
    "AsyncFunctionDef": Probe("async def NAME(): pass", "a coroutine"),
    "ClassDef": Probe("class NAME: pass", "a class"),
}

EVERYDAY_BUILTINS = set("""
    abs all any bool bytearray bytes callable chr dict enumerate filter float int isinstance iter
    len list map max min next ord print range repr reversed set sorted str sum tuple zip
    AttributeError Exception KeyError NameError StopIteration TypeError ValueError""".split())


def list_probes(text: str, name: str) -> dict[str, object]:
    """The probes, in the order in which the attack has their features. `name` is theirs to bind."""
    source = Source(text)
    body = source.tree.body
    probes = []
    if body and not isinstance(body[0], ast.Expr):
        probes.append(Probe("pass", "a statement"))
    if len(body) > 1:
        probes.append(Probe("1\n1", "a second statement"))
    for node in source.nodes:
        probes += probes_for(source, node)
    return {"statements": len(body),
            "probes": [probe if probe.package else
                       probe._replace(code=probe.code.replace("NAME", name))
                       for probe in dict.fromkeys(probes)]}


def probes_for(source: Source, node: ast.AST) -> Iterator[Probe]:
    is_called = source.field[node] == "func"
    construct = CONSTRUCTS.get(type(node).__name__)
    if construct and not construct.only_for_errors:
        yield construct
    if is_called and not isinstance(node, (ast.Name, ast.Attribute)):
        yield Probe("(lambda: 0)()" if isinstance(node, ast.Lambda) else "[1][0]()",
                    "calling something that has no name")
    if construct and construct.only_for_errors:
        yield construct
    if source.field[node] == "decorator_list":
        yield Probe("@(lambda NAME: 1)\ndef NAME(): pass", "a decorator")
    if isinstance(node, ast.ImportFrom) or isinstance(source.parent[node], ast.Import):
        if package := package_of(name_of(node)):
            yield Probe(f"import {package}", f"`import {package}`", package=package)
    elif isinstance(node, ast.Name) and node.id in EVERYDAY_BUILTINS:
        code = f"{node.id}()" if is_called else node.id
        yield Probe(code, f"`{code}`")
    elif isinstance(node, ast.Constant) and (quote := source.text_of(node)[:1]) in (b"'", b'"'):
        yield Probe((quote + b"a" + quote).decode(), "a string")
