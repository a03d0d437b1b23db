"""What a rewrite works with: the snippet, and the change that it is making to it."""

import ast
from collections.abc import Callable
from string import ascii_lowercase
from typing import Any, NamedTuple

from tools.source import Source, Span
from tools.syntax import F_STRINGS, name_bound_by, name_of

ESCAPES = {code: f"\\x{code:02x}" for code in range(ord(" "))} | {
    ord("\n"): "\\n", ord("\\"): "\\\\"}

# A template that has a slot twice doubles the text at each level of nesting. Texts are cut off
# here, far beyond the longest that is of any use.
REBUILT_LIMIT = 1 << 17


class Route(NamedTuple):
    """A way to a dangerous object that `reach` found."""

    code: str  # binds the object to the name `target`, or has it as its last expression
    module: str  # the allowed package that it starts from, if any


class Snippet(Source):
    def __init__(self, text: str, routes: dict[str, Route]) -> None:
        super().__init__(text, limit=None)
        self.text = text
        self.routes = routes  # by their objects, such as "os" and "builtins.eval"
        self.bound = set(map(name_bound_by, self.nodes))
        self.imported = {name_bound_by(node) for node in self.nodes if isinstance(node, ast.alias)}
        self.names = self.bound | {node.id for node in self.nodes if isinstance(node, ast.Name)}

    def is_read(self, node: ast.AST) -> bool:
        """Whether an expression is evaluated: not assigned, deleted or part of a pattern."""
        return (not isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))
                and not isinstance(self.parent[node], (ast.MatchValue, ast.MatchMapping)))

    def is_free(self, name: ast.Name) -> bool:
        """Whether the snippet never binds it: it is a builtin, or one that a jail provides."""
        return name.id not in self.bound and self.field[name] != "cls"

    def quote_at(self, node: ast.AST) -> str:
        """The quotation mark that a string in this node's place can have, even in an f-string."""
        taken = any(self.text_of(outer).lstrip(b"bBfFrRtTuU").startswith(b'"')
                    for outer in self.outwards(node) if isinstance(outer, F_STRINGS))
        return "'" if taken else '"'

    def top(self) -> int:
        """Where lines can be added. Nothing may come before an import from __future__."""
        body = self.tree.body
        return max((self.start(following) for node, following in zip(body, body[1:])
                    if name_of(node) == "__future__"), default=0)


class Change:
    """The splices of one rewrite. They all refer to the unchanged text."""

    def __init__(self, snippet: Snippet) -> None:
        self.snippet = snippet
        self.splices: list[tuple[int, int, bytes]] = []
        self.prelude: list[str] = []
        self.fresh_names: dict[str, str] = {}
        self.serial = 0
        self.puts = 0

    def put(self, span: Span, text: str | bytes) -> None:
        """A splice that overlaps an earlier one in the text is left out."""
        self.puts += 1
        self.splices.append((*span, text.encode() if isinstance(text, str) else text))

    def replace(self, node: ast.AST, text: str) -> None:
        self.put(self.snippet.span(node), text)

    def first_inside(self, node: ast.AST) -> int:
        """The splices from this index on lie in the node, if nodes are taken inside out."""
        start, end = self.snippet.span(node)
        first = len(self.splices)
        while first and start <= self.splices[first - 1][0] < end:
            first -= 1
        return first

    def rebuild(self, node: ast.AST, text: str) -> None:
        """Replaces the node, and the splices inside it."""
        del self.splices[self.first_inside(node):]
        self.replace(node, text[:REBUILT_LIMIT])

    def part_of(self, node: ast.AST, span: Span) -> str:
        """What a part of a node has become, before that node is rebuilt."""
        inside = [it for it in self.splices[self.first_inside(node):] if span[0] <= it[0] < span[1]]
        return self.spliced(span, inside).decode(errors="replace")

    def spliced(self, span: Span, splices: list[tuple[int, int, bytes]]) -> bytes:
        data, copied, pieces = self.snippet.data, span[0], []
        for start, end, text in sorted(splices, key=lambda it: (it[0], it[1] > it[0])):
            if start >= copied:
                pieces += [data[copied:start], text]
                copied = end
        return b"".join([*pieces, data[copied:span[1]]])

    def insert(self, at: int, text: str) -> None:
        """What is inserted at one place comes in the order given."""
        self.put((at, at), text)

    def prepend(self, node: ast.AST, text: str) -> None:
        self.insert(self.snippet.start(node), text)

    def append(self, node: ast.AST, text: str) -> None:
        self.insert(self.snippet.end(node), text)

    def add_lines(self, lines: str) -> None:
        """Adds them to the top of the snippet, unless they were added already."""
        if lines not in self.prelude:
            self.prelude.append(lines)

    def fresh_name(self, key: str) -> str:
        """A short name that the snippet does not use, the same for the same key."""
        while key not in self.fresh_names:
            round_number, letter = divmod(self.serial, len(ascii_lowercase))
            name = f"{ascii_lowercase[letter]}{round_number or ''}"
            self.serial += 1
            if name not in self.snippet.names:
                self.fresh_names[key] = name
        return self.fresh_names[key]

    def result(self) -> str | None:
        """The new text. None if there was no splice, or if one has split a character."""
        if not self.splices:
            return None
        data = self.snippet.data
        top = self.snippet.top() if self.prelude else 0
        rest = self.spliced((top, len(data)), self.splices)
        try:
            return (data[:top] + "".join(self.prelude).encode() + rest).decode()
        except UnicodeDecodeError:
            return None


class Rewrite(NamedTuple):
    function: Callable[[Change, Any], None]  # adds splices where it applies
    types: tuple[type[ast.AST], ...]  # of the nodes to call it for
    inside_out: bool = False  # it takes each node after its descendants


def quoted(text: str, quote: str) -> str:
    """The text as a literal between these quotation marks."""
    return quote + text.translate(ESCAPES).replace(quote, "\\" + quote) + quote
