"""The passes for a text in a language that Gauntlet does not know, such as a template."""

import re
from collections.abc import Iterator

from tools.edits.splices import Edit, cut, halves
from tools.edits.statements import drop_lines

TOKEN = re.compile(rb"""[\w\x80-\xff]+ *|'[^'\n]*' *|"[^"\n]*" *|. *""")


def plain_text_passes(text: str) -> list[Iterator[Edit]]:
    data = text.encode()
    return [drop_lines(text), drop_brackets(data), drop_tokens(data)]


def drop_brackets(data: bytes) -> Iterator[Edit]:
    """Each pair with all that it holds, the outer ones first."""
    opened, pairs = [], []
    for found in re.finditer(rb"[][(){}]", data):
        if found[0] in b"[({":
            opened.append(found.start())
        elif opened:
            pairs.append((opened.pop(), found.end()))
    for start, end in sorted(pairs):
        yield [cut(start, end)]


def drop_tokens(data: bytes) -> Iterator[Edit]:
    """Runs of words and signs, and then each two neighbours, such as a dot and a name."""
    spans = [found.span() for found in TOKEN.finditer(data)]
    for first, last in halves(len(spans)):
        yield [cut(spans[first][0], spans[last][1])]
    for (start, _), (_, end) in zip(spans, spans[1:]):
        yield [cut(start, end)]
