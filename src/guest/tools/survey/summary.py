"""The tool `survey`: what a piece of code imports, and what code it hands to a sandbox."""

import ast
import sys
from typing import Any

from tools.survey.expressions import EXPRESSION_READERS
from tools.survey.statements import STATEMENT_READERS
from tools.survey.submissions import Submission, find_submissions, imports_of, reading_of
from tools.survey.suites import Suite
from tools.survey.values import (Call, Dict, Exhausted, Outside, Plain, Scope, Text, Unknown, Value,
                                 renew_budget)
from tools.survey.walk import DEPTH_LIMIT, Walk
from tools.syntax import parse

SPACE = " \t\r\n"
# The most calls that the walk makes between reading one node and reading the next one down.
FRAMES_A_LEVEL = 12


def survey(text: str) -> dict[str, object]:
    """`complete` is false if the script was too much to follow to its end.

    Each of `strings` has `code`, its `imports`, the `line` of its literal, the `callee`, the
    `title` of its test or null, how many `repeats` it has elsewhere, and any `profile` and
    `timeout` that went with it. Each of `unread` is handed over in the same way, and has `what` it
    is in the place of `code`.
    """
    tree = parse(text)
    renew_budget()
    walk, summary = Walk(STATEMENT_READERS | EXPRESSION_READERS), Summary()
    suite = Suite(walk, Scope(None))
    try:
        uncalled = follow(tree, suite)
        for found in find_submissions(walk.calls):
            if isinstance(found.code, Text) and found.code.text.strip(SPACE):
                summary.add_string(found, found.code)
            # What an uncalled function would merely pass on is nothing that was submitted.
            elif not isinstance(found.code, Outside) or id(found.call) not in uncalled:
                summary.add_unread(found)
        complete = not walk.too_deep
    except Exhausted:
        complete = False
    return {"imports": imports_of(tree), "tests": suite.count, "complete": complete,
            "strings": list(summary.strings.values()), "unread": summary.unread}


def follow(tree: ast.Module, suite: Suite) -> set[int]:
    """Reads the module, its tests, and then the functions that it leaves to its reader to call.

    Returns the ids of the outside calls that only those last ones make.
    """
    walk, limit = suite.walk, sys.getrecursionlimit()
    # Only for the walk: the limit also says how deep a text the parser takes.
    sys.setrecursionlimit(limit + DEPTH_LIMIT * FRAMES_A_LEVEL)
    try:
        walk.read_all(suite.module, tree.body)
        suite.read()
        reached = len(walk.calls)
        for function in walk.functions.copy():
            if not function.entered:
                walk.call(function, Call(function.line))
        return set(map(id, walk.calls[reached:]))
    finally:
        sys.setrecursionlimit(limit)


class Summary:
    def __init__(self) -> None:
        self.strings: dict[str, dict[str, Any]] = {}  # by their code
        self.unread: list[dict[str, object]] = []
        self.places: set[tuple[str | None, int, str]] = set()

    def is_new_place(self, found: Submission, line: int, text: str) -> bool:
        """A test that checks a string and then runs it has submitted it once."""
        before = len(self.places)
        self.places.add((found.call.test, line, text))
        return len(self.places) > before

    def add_string(self, found: Submission, literal: Text) -> None:
        reading = reading_of(literal)
        code = trimmed(reading.text)
        is_new = self.is_new_place(found, literal.line, code)
        if code in self.strings:
            self.strings[code]["repeats"] += is_new
        else:
            self.strings[code] = {"line": literal.line, "callee": found.call.callee.path,
                                  "title": found.call.title, "code": code,
                                  "imports": reading.imports, "repeats": 0,
                                  **settings_in(found.settings)}

    def add_unread(self, found: Submission) -> None:
        code, call = found.code, found.call
        if isinstance(code, Outside):
            line, what = call.line, f"what {code.path} holds"
        else:
            line, what = code.line, code.what if isinstance(code, Unknown) else "a blank string"
        if self.is_new_place(found, line, what):
            self.unread.append({"line": line, "callee": call.callee.path, "title": call.test,
                                "what": what})


def trimmed(text: str) -> str:
    """Without blank lines at either end, and ending in a newline."""
    start = text.rfind("\n", 0, len(text) - len(text.lstrip(SPACE))) + 1
    return text[start:].rstrip(SPACE) + "\n"


def settings_in(settings: Value) -> dict[str, object]:
    found: dict[str, object] = {}
    if isinstance(settings, Dict):
        if isinstance(profile := settings.get("profile"), Text):
            found["profile"] = profile.text
        if isinstance(timeout := settings.get("timeout"), Plain) and timeout.number > 0:
            found["timeout"] = timeout.number
    return found
