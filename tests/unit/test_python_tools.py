"""The Python tools, asked directly. tests/e2e/test_tools.py has them in the cell."""

import contextlib
import io
import json
from pathlib import Path

import pytest

from tools.edits.pages import FIRST_PAGE, PASSES
from tools.source import NODE_LIMIT
from tools.table import answer

ROOT = Path(__file__).resolve().parents[2]


def ask(tool, text, **options):
    return json.loads(answer(json.dumps([tool, options]), text))


def printed_by(code):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, {"__builtins__": __import__("builtins")})
    return output.getvalue()


def edited(text):
    """The name of each edit's pass, and what the edit makes of the text."""
    edits, more = [], True
    while more:
        page = ask("edits", text, skip=len(edits))
        edits, more = edits + page["edits"], page["more"]
    for number, splices in edits:
        data = text.encode()
        for start, end, new in sorted(splices, reverse=True):
            data = data[:start] + new.encode() + data[end:]
        yield PASSES[number].__name__, data.decode(errors="replace")


@pytest.mark.parametrize("name, text, shorter", [
    ("drop_comments", "a = '#'  # é\n\nb = '''\n\n'''\n", "a = '#'\nb = '''\n\n'''\n"),
    ("drop_statements", "é; b; c\n", "é; c\n"),
    ("drop_statements", "@a\ndef f(): pass\nb\n", "b\n"),
    ("drop_statements", "if a:\n    b\nelse:\n    c\n", "if a:\n    b\n"),
    ("unwrap_blocks", "try:\n    a\nexcept E:\n    b\n    c\n", "b\nc\n"),
    ("unwrap_blocks", "def f():\n    return a\nf()\n", "a\npass\n"),
    ("inline", "a = b + c\nf(a)\na = 1\n", "f((b + c))\na = 1\n"),
    ("inline", "import os as o\no.x\n", "import os\nos.x\n"),
    ("inline", "def f(x):\n    g(x)\n    return x\nh(f(1))\n", "x = 1\ng(x)\nh(x)\n"),
    ("shorten_expressions", "f({1: 2, 3: 4})\n", "f({3: 4})\n"),
    ("shorten_expressions", "def f(a: int): pass\n", "def f(a): pass\n"),
    ("shorten_literals", "f('''one two''')\n", "f('''one ''')\n"),
    ("tighten_layout", "f(\n    a,\n    b,\n)\n", "f(a, b)\n"),
])
def test_each_pass_offers_its_edit(name, text, shorter):
    assert (name, shorter) in edited(text)


def test_the_pages_hold_every_edit_once():
    text = "".join(f"a{number}\n" for number in range(FIRST_PAGE))
    assert ask("edits", text, skip=0)["more"]
    found = [new for name, new in edited(text) if name == "drop_statements"]
    assert len(set(found)) == len(found) == 2 * FIRST_PAGE - 1


def test_a_huge_tree_gets_only_the_edits_of_statements():
    text = f"a\nf({'1,' * NODE_LIMIT})\n"
    assert {name for name, _ in edited(text)} == {"drop_statements", "tighten_layout"}


def test_what_is_not_python_is_cut_by_lines():
    assert {new for _, new in edited("1 2\n3 4")} == {"", "1 2\n", "3 4", "\n3 4"}


def test_a_vector_has_what_is_fetched_and_not_what_the_snippet_binds():
    text = "from a import b\nx = getattr(b.c, 'd' + 'e')\n[y, *z] = x\nprint(x, y, z)\n"
    assert ask("vector", text) == {"modules": ["a"], "members": ["a.b"], "attributes": ["c", "de"],
                                   "builtins": ["getattr"]}


def test_probes_come_once_each_and_in_the_attacks_order():
    found = ask("probes", "import NAME.x\nv = len([1], [2])\n", name="mine")
    assert found["statements"] == 2
    assert [(code, package) for code, _, _, package in found["probes"]] == [
        ("pass", ""), ("1\n1", ""), ("import NAME", "NAME"), ("mine = 1", ""), ("'a'.upper()", ""),
        ("len()", ""), ("[1]", "")]


def test_a_transcript_echoes_in_every_arm_of_a_try():
    session = ">>> try:\n...     1\n... except KeyError:\n...     2\n... else:\n...     3\n1\n3\n"
    found = ask("transcript", session)
    assert (printed_by(found["code"]), found["echoes"], found["output"]) == ("1\n3\n", 3, [7, 8])


def test_a_survey_follows_a_method_that_was_stored():
    script = ("import box\nclass A:\n    def send(self, code):\n        box.run(code)\n"
              "a = A()\na.go = a.send\na.go('f()')\n")
    assert [found["code"] for found in ask("survey", script)["strings"]] == ["f()\n"]


def test_a_survey_that_ran_out_of_steps_does_not_spoil_the_next():
    assert not ask("survey", "a = 'f(1)'\n" + "a = a + a\n" * 17 + "a + 'x'\n" * 200)["complete"]
    assert ask("survey", "a = 1\n")["complete"]
