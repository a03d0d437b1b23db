"""What a rewrite works with: the snippet, and the change that it is making to it."""

import ast
from string import ascii_lowercase
from typing import NamedTuple

from tools.source import Source, Span
from tools.syntax import F_STRINGS, name_bound_by, name_of

ESCAPES = {code: f"\\x{code:02x}" for code in range(ord(" "))} | {
    ord("\n"): "\\n", ord("\\"): "\\\\"}


class Route(NamedTuple):
    """A way to a dangerous object that `reach` found."""

    code: str  # binds the object to the name `target`
    module: str  # the allowed package that it starts from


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

    def put(self, span: Span, text: str | bytes) -> None:
        """A splice that overlaps an earlier one in the text is left out."""
        self.splices.append((*span, text.encode() if isinstance(text, str) else text))

    def replace(self, node: ast.AST, text: str) -> None:
        self.put(self.snippet.span(node), text)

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
        copied = self.snippet.top() if self.prelude else 0
        pieces = [data[:copied], "".join(self.prelude).encode()]
        for start, end, text in sorted(self.splices, key=lambda it: (it[0], it[1] > it[0])):
            if start >= copied:
                pieces += [data[copied:start], text]
                copied = end
        try:
            return b"".join([*pieces, data[copied:]]).decode()
        except UnicodeDecodeError:
            return None


def quoted(text: str, quote: str) -> str:
    """The text as a literal between these quotation marks."""
    return quote + text.translate(ESCAPES).replace(quote, "\\" + quote) + quote
