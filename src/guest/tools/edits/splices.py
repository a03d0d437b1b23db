"""What an edit is, and the cuts that several passes make."""

import re
from collections.abc import Iterator

from tools.source import Source, Span

# The start and the end of some bytes, and what takes their place.
Splice = tuple[int, int, bytes]
# Splices that are made together.
Edit = list[Splice]

SEPARATORS = re.compile(rb"[ \t;]*")
INDENTATION = re.compile(rb"[ \t]*")


def cut(start: int, end: int) -> Splice:
    return start, end, b""


def put(span: Span, text: bytes) -> Splice:
    return span[0], span[1], text


def halves(count: int) -> Iterator[tuple[int, int]]:
    """The first and last index of a run of items, then of its halves, and so on down to each item.

    Later items come first, since they depend on earlier ones.
    """
    waiting = [(0, count - 1)] if count else []
    while waiting:
        first, last = waiting.pop()
        yield first, last
        if first < last:
            middle = (first + last) // 2
            waiting += [(first, middle), (middle + 1, last)]


def skip(pattern: re.Pattern[bytes], data: bytes, at: int) -> int:
    """Where the pattern ends, if it matches here."""
    match = pattern.match(data, at)
    return match.end() if match else at


def indentation(source: Source, line: int) -> bytes:
    return source.data[line:skip(INDENTATION, source.data, line)]


def starts_line(source: Source, at: int) -> bool:
    return not source.data[source.line_start(at):at].strip(b" \t\f")


def cut_statements(source: Source, start: int, end: int) -> Splice:
    """Cuts statements, with their lines or their semicolon."""
    data = source.data
    after = skip(SEPARATORS, data, end)
    if data[after:after + 1] not in (b"#", b"\n", b""):
        return cut(start, after)
    if starts_line(source, start):
        return cut(source.line_start(start), min(source.line_end(after) + 1, len(data)))
    return cut(len(data[:start].rstrip(b" \t;")), after)
