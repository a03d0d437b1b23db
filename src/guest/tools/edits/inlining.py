"""The pass that puts a variable's value, a function's body or a module's name where it is used."""

import ast
from collections.abc import Iterator

from tools.edits.splices import Edit, cut, cut_statements, indentation, put
from tools.source import Source
from tools.syntax import COMPREHENSIONS

# With more uses than this, the text hardly ever gets shorter.
USE_LIMIT = 8
BIND_TIGHTLY = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.Constant, ast.JoinedStr,
                ast.List, ast.Dict, ast.Set, *COMPREHENSIONS)


def inline(source: Source) -> Iterator[Edit]:
    """From the last node back, so that the names which come after each one are known."""
    later: dict[str, list[ast.Name]] = {}
    for node in reversed(source.nodes):
        if isinstance(node, ast.Name):
            later.setdefault(node.id, []).append(node)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name):
                uses = uses_outside(source, node, reversed(later[target.id]))
                yield inline_variable(source, node, node.value, uses)
        elif isinstance(node, ast.alias) and node.asname:
            uses = uses_outside(source, node, reversed(later.get(node.asname, [])))
            yield drop_alias(source, node, uses)
        elif isinstance(node, ast.FunctionDef):
            uses = uses_outside(source, node, iter(source.uses_of(node.name)))
            call = source.parent[uses[0]] if len(uses) == 1 else None
            if isinstance(call, ast.Call) and call.func is uses[0]:
                yield inline_function(source, node, call)


def uses_outside(source: Source, definition: ast.AST, names: Iterator[ast.Name]) -> list[ast.Name]:
    """The names outside the definition, until one is assigned. None if there are too many."""
    first, last = source.span(definition)
    uses: list[ast.Name] = []
    for name in names:
        start, end = source.span(name)
        if first <= start and end <= last:
            continue
        if source.field[name] in ("target", "targets"):
            break
        if len(uses) == USE_LIMIT:
            return []
        uses.append(name)
    return uses


def as_operand(source: Source, value: ast.expr) -> bytes:
    text = source.text_of(value)
    return text if isinstance(value, BIND_TIGHTLY) else b"(%s)" % text


def inline_variable(source: Source, statement: ast.stmt, value: ast.expr,
                    uses: list[ast.Name]) -> Edit:
    edit = [put(source.span(use), as_operand(source, value)) for use in uses]
    return edit and [*edit, cut_statements(source, *source.span(statement))]


def drop_alias(source: Source, alias: ast.alias, uses: list[ast.Name]) -> Edit:
    start, end = source.span(alias)
    keyword = source.data.find(b" as ", start, end)
    if keyword < 0:
        return []
    return [cut(keyword, end), *(put(source.span(use), alias.name.encode()) for use in uses)]


def inline_function(source: Source, function: ast.FunctionDef, call: ast.Call) -> Edit:
    """The body goes before the statement with the only call, and what it returns into the call."""
    lines = [b"%s = %s" % (parameter.arg.encode(), as_operand(source, argument))
             for parameter, argument in zip(function.args.args, call.args)]
    result = b"0"
    for statement in function.body:
        if isinstance(statement, ast.Return):
            result = as_operand(source, statement.value) if statement.value else b"0"
        else:
            lines += unindented_lines(source, statement)
    caller = source.start(source.statement_of(call))
    line_break = b"\n" + indentation(source, source.line_start(caller))
    return [cut_statements(source, *source.span(function)),
            (caller, caller, b"".join(line + line_break for line in lines)),
            put(source.span(call), result)]


def unindented_lines(source: Source, statement: ast.stmt) -> list[bytes]:
    margin = len(indentation(source, source.line_start(source.start(statement))))
    first, *rest = source.text_of(statement).split(b"\n")
    return [first, *(line[margin:] if len(line) - len(line.lstrip(b" \t")) >= margin else line
                     for line in rest)]
