"""The interactive prompt prints the value of a bare expression, and a script does not."""

import ast
from itertools import accumulate

from tools.syntax import DEFINITIONS, parse_or_none, statements


def bare_expressions(tree: ast.Module) -> list[ast.Expr]:
    """Those outside the module's functions and classes, in the order of the text."""
    found = [node for node in statements(tree, skip=DEFINITIONS) if isinstance(node, ast.Expr)]
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))


def add_echoes(code: str) -> tuple[str, int]:
    """Passes each bare expression, but for a call of print, to a function that prints it.

    Also returns how many there were. Code that is not valid stays as it is.
    """
    tree = parse_or_none(code)
    echoed = [node for node in bare_expressions(tree) if not is_print(node.value)] if tree else []
    if not tree or not echoed:
        return code, 0
    name, data = unused_name(code), code.encode()
    line_starts = [0, 0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
    copied = line_starts[first_free_line(tree, echoed[0])]
    pieces = [data[:copied], echo_function(name, "_" in code and reads_last_value(tree)).encode()]
    for node in echoed:
        start = line_starts[node.lineno] + node.col_offset
        end = line_starts[node.end_lineno or 0] + (node.end_col_offset or 0)
        call = b"%s((%s))" if isinstance(node.value, ast.Tuple) else b"%s(%s)"
        pieces += [data[copied:start], call % (name.encode(), data[start:end])]
        copied = end
    return b"".join([*pieces, data[copied:]]).decode(), len(echoed)


def is_print(value: ast.expr) -> bool:
    return (isinstance(value, ast.Call) and isinstance(value.func, ast.Name)
            and value.func.id == "print")


def unused_name(code: str) -> str:
    name, number = "echo", 2
    while name in code:
        name, number = f"echo{number}", number * 3
    return name


def first_free_line(tree: ast.Module, first_use: ast.Expr) -> int:
    """The top, but for imports from __future__, which must come first."""
    ends = [node.end_lineno or 0 for node in tree.body
            if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    return max((end for end in ends if end < first_use.lineno), default=0) + 1


def reads_last_value(tree: ast.Module) -> bool:
    """The prompt keeps the last value in `_`, behind any variable of that name."""
    loop_variables, reads = set(), False
    for node in ast.walk(tree):
        if isinstance(node, ast.comprehension):
            loop_variables.add(node.target)
        elif isinstance(node, ast.Name) and node.id == "_" and node not in loop_variables:
            if isinstance(node.ctx, ast.Store):
                return False
            reads = True
    return reads


def echo_function(name: str, keeps_last_value: bool) -> str:
    declaration = "    global _\n" if keeps_last_value else ""
    assignment = "        _ = value\n" if keeps_last_value else ""
    return (f"def {name}(value):\n{declaration}    if value is not None:\n{assignment}"
            "        print(repr(value))\n")
