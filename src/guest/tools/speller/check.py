"""The tool `check_techniques`. The speller passes over code that it cannot use, so a mistake in a
technique has to be found before the search."""

import ast
import json
from string import Template

from tools.syntax import PARSE_ERRORS, parse

COMMON = {"a", "b", "c", "path"}
SLOTS: dict[str, set[str]] = {
    "probes": set(),
    "starts": set(),
    "steps": {"x", "owner"},
    "finishes": {"x", "owner"},
    "name": {"x", "name", "tool"},
    "attribute": {"x", "name", "module", "tool"},
    "item": {"x", "key", "word", "tool"},
    "call": {"x", "arguments", "argument", "tool"},
    "string": {"codes", "length", "word"},
    "number": {"number"},
    "field": {"x", "field"},
    "showing": {"x"},
    "binding": {"guard", "value", "body"},
}


def fault_of(kind: str, code: str) -> str | None:
    template, slots = Template(code), COMMON | SLOTS[kind]
    for slot in template.get_identifiers():
        if slot not in slots:
            return f"has the slot ${slot}, but may have only ${', $'.join(sorted(slots))}"
    try:
        body = parse(template.safe_substitute({slot: f"some_{slot}" for slot in slots})).body
    except PARSE_ERRORS as error:
        return f"is not valid Python: {getattr(error, 'msg', error)}"
    return None if body and isinstance(body[-1], ast.Expr) else "does not end in an expression"


def check_techniques(request: str) -> list[tuple[int, str]]:
    """The request is JSON: pairs of a key of SLOTS and some code. Other kinds need not be Python.
    The answer has the index of each that has a fault, and words that follow "its code"."""
    return [(at, fault) for at, (kind, code) in enumerate(json.loads(request))
            if kind in SLOTS and (fault := fault_of(kind, code))]
