"""The passes that work inside a statement."""

import ast
import re
from collections.abc import Iterator

from tools.edits.splices import Edit, Splice, cut, cut_statements, halves, put
from tools.source import WORD_BYTE, Source, Span
from tools.syntax import BLOCKS_OF, F_STRINGS, F_STRING_FIELDS, children

LIST_FIELDS = {"args", "keywords", "elts", "names", "keys", "values", "bases", "items", "defaults",
               "patterns"}
# The fields that may be left out, each with what introduces it.
OPTIONS = {"annotation": b":", "returns": b"->", "ifs": b"if", "guard": b"if",
           "optional_vars": b"as", "msg": b",", "cause": b"from"}

JOINS_PAIR = re.compile(rb"[ \t\n]*[:=]")
OPENING_QUOTES = re.compile(rb"""'''|\"\"\"|['"]""")
STRING_WORD = re.compile(rb"\\.|" + WORD_BYTE + rb"+|.", re.DOTALL)
# A comma or white space or both, and the byte that follows.
GAP = re.compile(rb"(?=[, \t\n]|\\\n),?([ \t\n]*(?:\\\n[ \t\n]*)?)(.?)", re.DOTALL)
WORD = re.compile(WORD_BYTE)


def shorten_expressions(source: Source) -> Iterator[Edit]:
    for node in source.nodes:
        field = source.field[node]
        if field == "decorator_list":
            start, end = source.span(node)
            yield [cut_statements(source, source.line_start(start), end)]
        elif field in OPTIONS:
            yield [cut_option(source, node, OPTIONS[field])]
        if (isinstance(node, ast.expr) and not isinstance(node, (ast.Name, ast.Constant))
                and field not in ("func", "target", "targets")
                and not isinstance(source.parent[node], ast.Expr)):
            yield [put(source.span(node), b"0")]
        if isinstance(node, (ast.expr, ast.stmt)) and not isinstance(node, ast.Expr):
            yield from hoist_parts(source, source.span(node), node, levels=2)
        if not isinstance(node, F_STRINGS):
            yield from shorten_list(list_items(source, node))


def cut_option(source: Source, node: ast.AST, introducer: bytes) -> Splice:
    start, end = source.span(node)
    start = max(len(source.data[:start].rstrip(b" \t\n")) - len(introducer), 0)
    return cut(start - source.data.endswith(b" ", 0, start), end)


def hoist_parts(source: Source, outer: Span, node: ast.AST, levels: int) -> Iterator[Edit]:
    """Puts each expression within so many levels under the node in the place of `outer`."""
    for field, part in children(node):
        if isinstance(part, ast.stmt) or field in ("target", "targets"):
            continue
        is_expression = isinstance(part, ast.expr)
        if is_expression:
            start, end = source.span(part)
            if outer[0] <= start and end <= outer[1]:
                yield [cut(outer[0], start), cut(end, outer[1])]
        if levels > is_expression:
            yield from hoist_parts(source, outer, part, levels - is_expression)


def list_items(source: Source, node: ast.AST) -> list[Span]:
    """A dictionary's entry is one item, as is a parameter with its default."""
    spans = [source.span(child) for field, child in children(node)
             if field in LIST_FIELDS and not isinstance(child, ast.arguments)]
    items: list[Span] = []
    for start, end in sorted(spans, key=lambda span: span[0]):
        if items and JOINS_PAIR.match(source.data, items[-1][1]):
            start = items.pop()[0]
        items.append((start, end))
    return items


def shorten_list(items: list[Span]) -> Iterator[Edit]:
    """Items go with the separator after them or, at the end of the list, the one before."""
    for first, last in halves(len(items)):
        if last + 1 < len(items):
            yield [cut(items[first][0], items[last + 1][0])]
        else:
            yield [cut(items[first - 1][1] if first else items[0][0], items[last][1])]


def shorten_literals(source: Source) -> Iterator[Edit]:
    for node in source.nodes:
        if (not isinstance(node, (ast.Constant, *F_STRINGS))
                or isinstance(source.parent[node], F_STRINGS + F_STRING_FIELDS)):
            continue
        start, end = source.span(node)
        if source.data.endswith((b"'", b'"'), start, end):
            yield from shorten_string(source.data, start, end)
        elif start < end:
            yield [(start, end, b"0")]
            yield [(start, end, b"1")]


def shorten_string(data: bytes, start: int, end: int) -> Iterator[Edit]:
    """By words, which keeps what is left readable and costs far fewer runs than by characters."""
    if quotes := OPENING_QUOTES.search(data, start, end):
        words = [word.span()
                 for word in STRING_WORD.finditer(data, quotes.end(), end - len(quotes[0]))]
        for first, last in halves(len(words)):
            yield [cut(words[first][0], words[last][1])]


def tighten_layout(source: Source) -> Iterator[Edit]:
    data = source.data
    for node in source.nodes:
        if isinstance(node, ast.stmt) and not BLOCKS_OF[type(node)]:
            yield join_lines(data, *source.span(node))
        elif isinstance(node, ast.expr):
            start, end = source.span(node)
            is_argument = start > 1 and WORD.match(data, start - 2)
            if data.endswith(b"(", 0, start) and data.startswith(b")", end) and not is_argument:
                yield [cut(start - 1, start), cut(end, end + 1)]


def join_lines(data: bytes, start: int, end: int) -> Edit:
    """Puts a statement on one line, and leaves no comma before a closing bracket."""
    edit = []
    for gap in GAP.finditer(data, start + 1, end):
        space, following = gap.groups()
        if following in (b")", b"]", b"}"):
            edit.append(cut(gap.start(), gap.end(1)))
        elif following and b"\n" in space:
            is_tight = data[gap.start(1) - 1] in b"([{" or following == b"."
            edit.append(put(gap.span(1), b"" if is_tight else b" "))
    return edit
