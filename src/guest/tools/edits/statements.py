"""The passes that remove comments, statements and the blocks around them."""

import ast
from collections.abc import Iterator
from itertools import accumulate

from tools.edits.splices import Edit, cut, cut_statements, halves, indentation, put, starts_line
from tools.source import Source
from tools.syntax import BLOCKS_OF, DEFINITIONS, FUNCTIONS, children

# More would not fit into one answer.
COMMENTS_AN_EDIT = 50000


def drop_comments(source: Source) -> Iterator[Edit]:
    cuts = [cut(*span) for span in source.comments()]
    for first in range(0, len(cuts), COMMENTS_AN_EDIT):
        yield cuts[first:first + COMMENTS_AN_EDIT]


def drop_statements(source: Source) -> Iterator[Edit]:
    for node in [source.tree, *source.nodes]:
        for field in ("finalbody", "orelse", "cases", "handlers", "body"):
            if field in BLOCKS_OF[type(node)]:
                yield from shorten_block(source, node, field)


def shorten_block(source: Source, holder: ast.AST, field: str) -> Iterator[Edit]:
    block = getattr(holder, field)
    for first, last in halves(len(block)):
        start, end = source.start(block[first]), source.end(block[last])
        if field in ("cases", "handlers"):
            # A case has no position of its own, so its span starts after the keyword.
            yield [cut_statements(source, source.line_start(start), end)]
        elif last - first + 1 < len(block):
            yield [cut_statements(source, start, end)]
        else:
            if field != "body":
                # An `else` or `finally` goes whole, from the end of what is before its keyword.
                ends = (source.end(child) for _, child in children(holder))
                yield [cut(max(before for before in ends if before <= start), end)]
            yield [(start, end, b"pass")]


def drop_lines(text: str) -> Iterator[Edit]:
    """For a text that is not Python, such as the answers to a jail's menu."""
    data = text.encode()
    lines = data.removesuffix(b"\n").split(b"\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    for first, last in halves(len(lines)):
        yield [cut(starts[first], min(starts[last + 1], len(data)))]
    # A prompt may take any answer.
    for start, line in zip(starts, lines):
        yield [cut(start, start + len(line))]


def unwrap_blocks(source: Source) -> Iterator[Edit]:
    for node in source.nodes:
        is_clause = isinstance(node, (ast.ExceptHandler, ast.match_case))
        for field in ("body", "orelse", "finalbody"):
            if field in BLOCKS_OF[type(node)] and getattr(node, field):
                yield hoist(source, source.parent[node] if is_clause else node,
                            getattr(node, field))
        if isinstance(node, DEFINITIONS):
            yield hoist(source, node, node.body) + drop_callers(source, node, node.name)


def hoist(source: Source, statement: ast.AST, block: list[ast.stmt]) -> Edit:
    """Puts a block in the place of the statement that holds it. A `return` keeps only its value."""
    outer_start, outer_end = source.span(statement)
    start, end = source.start(block[0]), source.end(block[-1])
    edit = [cut(outer_start, start), cut(end, outer_end)]
    if starts_line(source, start):
        outer_indent = outer_start - source.line_start(outer_start)
        indent = start - source.line_start(start)
        line = start
        while (line := source.line_end(line) + 1) < end:
            if len(indentation(source, line)) >= indent:
                edit.append(cut(line + outer_indent, line + indent))
    for node in block if isinstance(statement, FUNCTIONS) else []:
        if isinstance(node, ast.Return):
            at = source.start(node)
            edit.append(cut(at, at + len("return ")) if node.value
                        else put(source.span(node), b"pass"))
    return edit


def drop_callers(source: Source, definition: ast.AST, name: str) -> Edit:
    """Once a definition's body runs in its place, what called it has to go."""
    end = source.end(definition)
    callers = [source.statement_of(mention) for mention in source.mentions.get(name, [])
               if source.start(mention) >= end]
    return [put(source.span(caller), b"pass") for caller in dict.fromkeys(callers)]
