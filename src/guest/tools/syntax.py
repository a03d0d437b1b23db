"""Parsing, the order in which the tools go through a tree, and what a node is called."""

import ast
from collections.abc import Iterator

# The parser raises the last two for a text that is nested too deeply.
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Template strings came with Python 3.14.
F_STRINGS: tuple[type[ast.AST], ...] = (ast.JoinedStr, getattr(ast, "TemplateStr", ast.JoinedStr))
F_STRING_FIELDS: tuple[type[ast.AST], ...] = (
    ast.FormattedValue, getattr(ast, "Interpolation", ast.FormattedValue))
# These need no brackets, whatever stands around them.
PRIMARIES: tuple[type[ast.AST], ...] = (
    ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant, ast.List, ast.Dict, ast.Set,
    *COMPREHENSIONS, *F_STRINGS)

BLOCK_FIELDS = ("body", "orelse", "handlers", "finalbody", "cases")
# Close to the order of evaluation: a value comes before its target. "*" stands for any other field.
FIELD_ORDER = ("name", "decorator_list", "type_params", "generators", "*", "value", "slice", "args",
               "keywords", "returns", "target", "targets", "ifs", *BLOCK_FIELDS)
# Python shares one node among all the places that have the same operator or context.
SHARED_FIELDS = ("ctx", "op", "ops")

NODE_TYPES = [kind for kind in vars(ast).values()
              if isinstance(kind, type) and issubclass(kind, ast.AST)]
FIELDS_OF = {
    kind: sorted((field for field in kind._fields if field not in SHARED_FIELDS),
                 key=lambda field: FIELD_ORDER.index(field if field in FIELD_ORDER else "*"))
    for kind in NODE_TYPES}
BLOCKS_OF = {
    kind: [field for field in fields if field in BLOCK_FIELDS and not issubclass(kind, ast.expr)]
    for kind, fields in FIELDS_OF.items()}

NAME_FIELDS: dict[type[ast.AST], str] = {
    ast.Name: "id", ast.Attribute: "attr", ast.Constant: "value", ast.ImportFrom: "module",
    ast.arg: "arg", ast.keyword: "arg", ast.MatchMapping: "rest",
}
BINDERS = (*DEFINITIONS, ast.arg, ast.ExceptHandler, ast.MatchAs, ast.MatchStar, ast.MatchMapping)


def parse(text: str) -> ast.Module:
    return ast.parse(text, "<snippet>")


def parse_or_none(text: str) -> ast.Module | None:
    try:
        return parse(text)
    except PARSE_ERRORS:
        return None


def children(node: ast.AST) -> list[tuple[str, ast.AST]]:
    """Each child, with the field that holds it."""
    found: list[tuple[str, ast.AST]] = []
    for field in FIELDS_OF[type(node)]:
        value = getattr(node, field)
        if isinstance(value, ast.AST):
            found.append((field, value))
        elif isinstance(value, list):
            found += [(field, item) for item in value if isinstance(item, ast.AST)]
    return found


def blocks(node: ast.AST) -> list[tuple[str, ast.AST]]:
    """The children that are statements, handlers or cases."""
    return [(field, item) for field in BLOCKS_OF[type(node)] for item in getattr(node, field)]


def statements(tree: ast.AST, skip: tuple[type[ast.AST], ...] = ()) -> Iterator[ast.AST]:
    """The tree's statements, handlers and cases, without those inside a node of a skipped type."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, skip):
            for field in reversed(BLOCKS_OF[type(node)]):
                waiting += reversed(getattr(node, field))


def name_of(node: ast.AST) -> str:
    """Its identifier, its string, or a class pattern's first keyword; otherwise ""."""
    if isinstance(node, ast.MatchClass):
        return node.kwd_attrs[0] if node.kwd_attrs else ""
    name = getattr(node, NAME_FIELDS.get(type(node), "name"), "")
    return name if isinstance(name, str) else ""


def package_of(module: str) -> str:
    return module.partition(".")[0]


def name_bound_by(node: ast.AST) -> str:
    """The name that it assigns, deletes, defines or imports; otherwise ""."""
    if isinstance(node, ast.Name):
        return "" if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or package_of(node.name)
    return name_of(node) if isinstance(node, BINDERS) else ""


def does_something(tree: ast.AST) -> bool:
    """Whether it has more than names, literals and operators, as "a/b.txt" and "x-ray" have."""
    return any(acts(node) for node in ast.walk(tree))


def acts(node: ast.AST) -> bool:
    if isinstance(node, ast.AnnAssign):
        # "KeyError: 'a'" is an annotation, to the parser.
        return node.value is not None
    if isinstance(node, ast.Attribute):
        return node.attr.startswith("__") or not isinstance(node.value, (ast.Name, ast.Attribute))
    if isinstance(node, ast.stmt):
        return not isinstance(node, ast.Expr)
    return isinstance(node, (ast.Call, ast.Subscript, ast.Lambda, ast.FormattedValue,
                             *COMPREHENSIONS))
