"""Other shapes for the snippet as a whole, and other spacing."""

import ast

from tools.rewrites.change import Change, Snippet, quoted
from tools.rewrites.imports import call_for
from tools.syntax import name_bound_by


def no_comments(change: Change, _: ast.Module) -> None:
    """A filter on words reads the comments too."""
    for span in change.snippet.comments():
        change.put(span, "")


def as_expression(snippet: Snippet, statement: ast.stmt) -> bytes:
    """Empty if the statement has no such form."""
    match statement:
        case ast.Import() | ast.ImportFrom() if statement.names[0].name != "*":
            return ", ".join(f"{name_bound_by(alias)} := {call_for(statement, alias)}"
                             for alias in statement.names).encode()
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            return name.encode() + b" := " + as_item(snippet, value)
        case ast.Expr(value=value):
            return as_item(snippet, value)
    return b""


def as_item(snippet: Snippet, value: ast.expr) -> bytes:
    text = snippet.text_of(value)
    return b"(%s)" % text if isinstance(value, ast.Tuple) else text


def is_one_expression(module: ast.Module) -> bool:
    return len(module.body) == 1 and isinstance(module.body[0], ast.Expr)


def one_expression(change: Change, module: ast.Module) -> None:
    """import os; os.system("id")  ->  [os := __import__("os"), os.system("id")]"""
    items = [as_expression(change.snippet, statement) for statement in module.body]
    if all(items) and not is_one_expression(module):
        change.put((0, len(change.snippet.data)), b"[%s]" % b", ".join(items))


def exec_string(change: Change, module: ast.Module) -> None:
    """The whole snippet as a string, given to eval or exec."""
    text = change.snippet.text
    function = "eval" if is_one_expression(module) else "exec"
    literal = quoted(text, '"' if "'" in text else "'")
    change.put((0, len(change.snippet.data)), f"{function}({literal})")


def spacing(change: Change, node: ast.Attribute | ast.Call | ast.Import) -> None:
    """import os; os.system("id")  ->  import  os; os .system ("id")"""
    if isinstance(node, ast.Import):
        change.prepend(node.names[0], " ")
    else:
        change.append(node.func if isinstance(node, ast.Call) else node.value, " ")
