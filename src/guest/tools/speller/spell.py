"""The tool `spell`. research/hunt/round.h has the other side of it."""

import ast
import json
import re
from typing import Any
from unicodedata import normalize

from tools.speller.dialect import Dialect
from tools.speller.lowering import Literal, Piece, Row, Speller, subject_of
from tools.speller.short_lines import spread
from tools.syntax import name_bound_by

Part = tuple[str, str | Row | None]

SHORT_NAME = re.compile(r"(?<![\w$.])[a-z]{1,2}\b")
BLANK_LINES = re.compile(r"\n\n+")
REFUSED, TOO_LONG = "refused", "too long"


def spell(request: str) -> list[tuple[str, list[str]] | str]:
    """The request is JSON: the facts that are `refused`, the `longest` text and `longest_line`, the
    `spellings`, and the `programs`.

    A program is a list of parts. A part is code that ends in an expression, with $x for the value
    of the part before and $owner for that of the one before that. It says how its own operation is
    to be written: "plain", "letters" (plain, but in any letters), a row of the table, or null for
    any way. A row's `tool` is a program.

    For each program the answer has its text and the facts that this relies on, or else why it
    cannot be written.
    """
    asked = json.loads(request)
    dialect = Dialect(asked["refused"], asked["longest"], asked["longest_line"])
    speller = Speller(dialect, asked["spellings"])
    return [write(speller, parts) for parts in asked["programs"]]


def write(speller: Speller, parts: list[Part]) -> tuple[str, list[str]] | str:
    speller.taken, speller.serial = frozenset(SHORT_NAME.findall(codes_of(parts))), 0
    try:
        piece = join(speller, parts)
        return lay_out(speller, [*piece.before, ast.Expr(piece.node)]) if piece else REFUSED
    except (ValueError, RecursionError):
        # Before Python 3.12, an f-string cannot hold every expression.
        return REFUSED


def codes_of(parts: list[Part]) -> str:
    return " ".join(f"{code} {codes_of(pin.get('tool', [])) if isinstance(pin, dict) else ''}"
                    for code, pin in parts)


def join(speller: Speller, parts: list[Part]) -> Piece | None:
    whole: Piece | None = None
    nodes: dict[str, Any] = {}
    for code, pin in parts:
        piece = lower_part(speller, code, pin, nodes)
        if not piece:
            return None
        nodes = {"x": piece.node} | ({"owner": nodes["x"]} if nodes else {})
        whole = piece.after(whole) if whole else piece
    return whole


def lower_part(speller: Speller, code: str, pin: str | Row | None, nodes: dict[str, Any]
               ) -> Piece | None:
    filled = speller.fill(code, nodes, {})
    if not filled:
        return None
    tree, scope = filled
    if not isinstance(pin, dict):
        return speller.program(tree, scope._replace(keeps_operations=bool(pin),
                                                    keeps_letters=pin == "plain"))
    tool = join(speller, pin["tool"]) if "tool" in pin else None
    subjects = ("name", "attribute") if pin["of"] == "layout" else (pin["of"],)
    pinned = next((node for node in ast.walk(tree.body[-1]) if subject_of(node) in subjects), None)
    if not pinned or ("tool" in pin and not tool):
        return None
    return speller.program(tree, scope._replace(pinned=pinned, pin=pin | {"tool_piece": tool}))


def lay_out(speller: Speller, statements: list[ast.stmt]) -> tuple[str, list[str]] | str:
    dialect = speller.dialect
    if len(statements) > 1 and dialect.refuses("syntax", "statements"):
        return REFUSED
    has_lines = not dialect.refuses("syntax", "lines")
    lines = list(map(ast.unparse, statements))
    if dialect.longest_line and not dialect.fits("\n".join(lines)):
        statements = spread(statements, dialect.longest_line, speller.fresh_name)
        lines = list(map(ast.unparse, statements))
    if not has_lines and any("\n" in line for line in lines):
        return REFUSED
    reason = REFUSED
    for text in dialect.layouts(BLANK_LINES.sub("\n", ("\n" if has_lines else "; ").join(lines))):
        if dialect.passes(text):
            if dialect.fits(text):
                return text, facts_of(statements)
            reason = TOO_LONG
    return reason


def facts_of(statements: list[ast.stmt]) -> list[str]:
    nodes = [node for statement in statements for node in ast.walk(statement)]
    bound = set(map(name_bound_by, nodes))
    facts = set()
    for node in nodes:
        if isinstance(node, Literal):
            facts.add(f"string:{node.text}")
        elif isinstance(node, ast.Name) and node.id not in bound:
            facts.add(f"name:{normalize('NFKC', node.id)}")
        elif isinstance(node, ast.Attribute):
            facts.add(f"attribute:{normalize('NFKC', node.attr)}")
        if isinstance(node, (ast.Call, ast.Attribute, ast.Subscript)):
            facts.add(f"syntax:{type(node).__name__}")
    return sorted(facts)
