"""Other ways to write a str or bytes literal."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from tools.rewrites.change import Change, Snippet, quoted
from tools.syntax import F_STRINGS

# In bytes. The compiler recurses over a sum, so a longer text is decoded from bytes instead.
SHORT = 64

LETTER = r"[^\0-/:-@\[-`{-\x7f]"  # an ASCII letter or digit, or anything beyond ASCII
RUNS = re.compile(rf"{LETTER}+|(?:(?!{LETTER}).)+", re.DOTALL)
TO_ESCAPE = re.compile(rf"(?!{LETTER}).|(?<!{LETTER})[\0-\x7f]", re.DOTALL)
WITHOUT_ESCAPES = re.compile(rb"""[bBrRuU]*(?:'[^'\\]+'|"[^"\\]+")""")

# Terms to be added up.
Sum = list[str]


class Literal(NamedTuple):
    value: str
    prefix: str  # "b" or ""
    quote: str

    def piece(self, text: str) -> str:
        return self.prefix + quoted(text, self.quote)


def literal_at(snippet: Snippet, node: ast.Constant) -> Literal | None:
    """None unless an expression could take its place.

    A long string with escapes is mostly code that is hidden already, and bytes with escapes are
    not text. Both are left alone.
    """
    value, text = node.value, snippet.text_of(node)
    if (not isinstance(value, (str, bytes)) or not value or not snippet.is_read(node)
            or isinstance(snippet.parent[node], (ast.Expr, *F_STRINGS))
            or not text.lstrip(b"bBrRuU").startswith((b"'", b'"'))):
        return None
    is_short_text = isinstance(value, str) and 0 < utf8_length(value) <= SHORT
    if not is_short_text and not WITHOUT_ESCAPES.fullmatch(text):
        return None
    if isinstance(value, bytes):
        return Literal(value.decode("latin-1"), "b", snippet.quote_at(node))
    return Literal(value, "", snippet.quote_at(node))


def utf8_length(text: str) -> int:
    """0 if it has a lone surrogate, which UTF-8 cannot hold."""
    try:
        return len(text.encode())
    except UnicodeEncodeError:
        return 0


def writer(write: Callable[[Literal], str | Sum]) -> Callable[[Change, ast.Constant], None]:
    """Makes a rewrite of a function that writes a literal anew, or gives nothing for it."""
    def rewrite(change: Change, node: ast.Constant) -> None:
        literal = literal_at(change.snippet, node)
        written = write(literal) if literal else ""
        if isinstance(written, list):
            terms = "+".join(written)
            written = terms if not terms or stands_alone(change.snippet, node) else f"({terms})"
        if written:
            change.replace(node, written)
    return rewrite


def stands_alone(snippet: Snippet, node: ast.Constant) -> bool:
    return (snippet.field[node] in ("args", "slice", "elts", "keys", "values")
            or isinstance(snippet.parent[node], (ast.Assign, ast.keyword, ast.Return)))


def pieces(literal: Literal) -> list[str]:
    """Breaks each run of letters, and each run of other characters, in its middle."""
    starts = [0]
    for run in RUNS.finditer(literal.value):
        data = run[0].encode()
        if half := len(data[:len(data) // 2].decode(errors="ignore")):
            starts.append(run.start() + half)
    if len(starts) == 1:
        return []
    return [literal.piece(literal.value[start:end])
            for start, end in zip(starts, [*starts[1:], len(literal.value)])]


@writer
def adjacent(literal: Literal) -> str:
    """'flag'  ->  'fl''ag'"""
    return "".join(pieces(literal))


@writer
def joined(literal: Literal) -> Sum:
    """'flag'  ->  'fl'+'ag'"""
    return pieces(literal)


@writer
def escaped(literal: Literal) -> str:
    r"""'flag'  ->  '\x66lag': the first letter of each word, and all that is not a letter."""
    text = TO_ESCAPE.sub(lambda match: f"\\x{ord(match[0]):02x}", literal.value)
    return literal.prefix + literal.quote + text + literal.quote


@writer
def backwards(literal: Literal) -> str:
    """'flag'  ->  'galf'[::-1]"""
    return literal.piece(literal.value[::-1]) + "[::-1]"


@writer
def character_codes(literal: Literal) -> str | Sum:
    """'os'  ->  chr(111)+chr(115)"""
    data = literal.value.encode()
    if not literal.prefix and len(data) <= SHORT:
        return [f"chr({ord(character)})" for character in literal.value]
    return f"bytes([{','.join(map(str, data))}])" + ("" if literal.prefix else ".decode()")
