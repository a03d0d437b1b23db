"""A text with its tree: where each node lies in the text, and what holds it.

Offsets count the bytes of the text's UTF-8, as the parser's columns and the front end do. Python
3.11 gives wrong positions inside some f-strings, so what is cut out by them may not be UTF-8.
"""

import ast
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate

from tools.syntax import F_STRINGS, blocks, children, name_of, parse

# A larger tree is read only down to its statements, which bounds the time that a tool takes.
NODE_LIMIT = 12000

# For a pattern over bytes: any byte that may be part of a name.
WORD_BYTE = rb"[\w\x80-\xff]"

Span = tuple[int, int]


class Source:
    def __init__(self, text: str, limit: int | None = NODE_LIMIT) -> None:
        self.tree = parse(text)
        self.data = text.encode()
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.data.split(b"\n"))]
        self.parent: dict[ast.AST, ast.AST] = {}
        self.field: dict[ast.AST, str] = {}
        # Each node comes before its descendants. The module is not among them.
        self.nodes: list[ast.AST] = []
        self.is_whole = self.descend(children, limit)
        if not self.is_whole:
            self.descend(blocks, None)

    def descend(self, below: Callable[[ast.AST], list[tuple[str, ast.AST]]],
                limit: int | None) -> bool:
        """False if the tree has more nodes than the limit."""
        parent, field = self.parent, self.field
        nodes: list[ast.AST] = []
        waiting: list[ast.AST] = [self.tree]
        while waiting:
            node = waiting.pop()
            nodes.append(node)
            found = below(node)
            if limit and len(nodes) + len(waiting) + len(found) > limit:
                return False
            for name, child in reversed(found):
                parent[child] = node
                field[child] = name
                waiting.append(child)
        self.nodes = nodes[1:]
        return True

    def span(self, node: ast.AST) -> Span:
        """A node with no position of its own spans its children, or else is (0, 0)."""
        if not hasattr(node, "lineno"):
            spans = [span for _, child in children(node) if (span := self.span(child))[1]]
            return (min(spans)[0], max(end for _, end in spans)) if spans else (0, 0)
        # To the parser, a definition starts after its decorators.
        decorators = getattr(node, "decorator_list", None)
        first = decorators[0] if decorators else node
        start = self.offset(first.lineno, first.col_offset)
        if decorators:
            start = self.data.rfind(b"@", 0, start)
        end = self.offset(node.end_lineno or 0, node.end_col_offset or 0)
        return min(start, end), end

    def offset(self, line: int, column: int) -> int:
        if not 0 < line < len(self.line_starts) or column < 0:
            return 0
        return min(self.line_starts[line - 1] + column, len(self.data))

    def start(self, node: ast.AST) -> int:
        return self.span(node)[0]

    def end(self, node: ast.AST) -> int:
        return self.span(node)[1]

    def text_of(self, node: ast.AST) -> bytes:
        start, end = self.span(node)
        return self.data[start:end]

    def line_start(self, at: int) -> int:
        return self.data.rfind(b"\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        """Where the line's newline is, or the text's end."""
        end = self.data.find(b"\n", at)
        return end if end >= 0 else len(self.data)

    def outwards(self, node: ast.AST) -> Iterator[ast.AST]:
        """The node, and then each that holds it, short of the module."""
        while node is not self.tree:
            yield node
            node = self.parent[node]

    def statement_of(self, node: ast.AST) -> ast.AST:
        return next(outer for outer in self.outwards(node) if isinstance(outer, ast.stmt))

    @cached_property
    def mentions(self) -> dict[str, list[ast.Name | ast.Attribute]]:
        """The names and attributes, by their identifiers."""
        found: dict[str, list[ast.Name | ast.Attribute]] = {}
        for node in self.nodes:
            if isinstance(node, (ast.Name, ast.Attribute)):
                found.setdefault(name_of(node), []).append(node)
        return found

    def uses_of(self, name: str) -> list[ast.Name]:
        return [node for node in self.mentions.get(name, []) if isinstance(node, ast.Name)]

    def comments(self) -> list[Span]:
        """The comments, the blank lines, and the spaces at the ends of lines."""
        data = self.data
        quoted = bytearray(len(data) + 1)
        for node in self.nodes:
            if isinstance(node, (ast.Constant, *F_STRINGS)):
                start, end = self.span(node)
                if not quoted[start]:
                    quoted[start:end] = b"\1" * (end - start)
        found = []
        for start, following in zip(self.line_starts, self.line_starts[1:]):
            end = following - 1
            mark = data.find(b"#", start, end)
            while mark >= 0 and quoted[mark]:
                mark = data.find(b"#", mark + 1, end)
            code_end = start + len(data[start:mark if mark >= 0 else end].rstrip(b" \t\f"))
            cut_end = min(following, len(data)) if code_end == start else end
            if code_end < cut_end and not quoted[end]:
                found.append((code_end, cut_end))
        return found
