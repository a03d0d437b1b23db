"""The tool `edits`: the edits of every pass in the order to try them, a page at a time."""

from collections.abc import Callable, Iterator
from itertools import islice

from tools.edits.expressions import shorten_expressions, shorten_literals, tighten_layout
from tools.edits.inlining import inline
from tools.edits.plain_text import plain_text_passes
from tools.edits.splices import Edit
from tools.edits.statements import drop_comments, drop_lines, drop_statements, unwrap_blocks
from tools.source import Source
from tools.syntax import PARSE_ERRORS

Pass = Callable[[Source], Iterator[Edit]]

# From the coarsest to the finest.
PASSES: list[Pass] = [drop_comments, drop_statements, unwrap_blocks, inline, shorten_expressions,
                      shorten_literals, tighten_layout]
# These have to wait while the tree is so large that it is read only down to its statements.
FINE_PASSES = (inline, shorten_expressions, shorten_literals)

# The search starts again after the first pass that helps, so most of a long list would be made in
# vain. But each page costs a parse. So the first has about as many edits as take that long to make,
# and each later one is a few times as long as all those before it.
FIRST_PAGE = 200
CHARACTERS_AN_EDIT = 16
GROWTH = 3
# Upper bounds on the bytes of JSON: of a page, of a splice's numbers, and of a character.
PAGE_BYTES = 1_900_000
SPLICE_BYTES = 32
CHARACTER_BYTES = 6

Row = tuple[int, list[tuple[int, int, str]]]


def list_edits(text: str, skip: int, as_text: bool = False) -> dict[str, object]:
    """Each edit is the number of its pass, and its splices. `skip` of them have been listed."""
    page: list[Row] = []
    most, room = max(FIRST_PAGE, len(text) // CHARACTERS_AN_EDIT) + GROWTH * skip, PAGE_BYTES
    for row, size in islice(rows(text, as_text), skip, None):
        room -= size
        if room < 0 or len(page) == most:
            return {"edits": page, "more": True}
        page.append(row)
    return {"edits": page, "more": False}


def passes(text: str, as_text: bool) -> list[Iterator[Edit]]:
    if as_text:
        return plain_text_passes(text)
    try:
        source = Source(text)
    except PARSE_ERRORS:
        return [drop_lines(text)]
    return [propose(source) if source.is_whole or propose not in FINE_PASSES else iter(())
            for propose in PASSES]


def rows(text: str, as_text: bool) -> Iterator[tuple[Row, int]]:
    """With their sizes. An edit is left out if it changes nothing, or if no page could hold it."""
    for number, edits in enumerate(passes(text, as_text)):
        for edit in edits:
            try:
                splices = [(start, end, new.decode()) for start, end, new in edit
                           if start < end or (start == end and new)]
            except UnicodeDecodeError:
                continue
            size = sum([SPLICE_BYTES + CHARACTER_BYTES * len(new) for _, _, new in splices])
            if 0 < size <= PAGE_BYTES:
                yield (number, splices), size
