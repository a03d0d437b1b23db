"""The rewrites of `mutate`, made from the shipped table of spellings and from other rows."""

import json

import pytest
import yaml

from test_python_tools import ROOT, ask, printed_by
from tools.rewrites.change import Change, Route, Snippet
from tools.rewrites.respell import FUNCTIONS, rewrite, rewrite_for

ROWS = [{"code": None, **row} for row in yaml.safe_load(
    (ROOT / "profiles/techniques/spellings.yaml").read_text())["spellings"] if "tool" not in row]
APPLIED = {row["name"]: row for row in ROWS if rewrite_for(row)}
MIXED = ("import math  # note\nfrom os import sep as s\n"
         "print(len('é ab\\0cd'), b'it', s, (math  ).pi, f\"{math.e}\", 'ab', 'cd')")
# For each subject whose spellings need more than that has: something with two places, if nested.
SAMPLES = {
    "item": "print({'a': {'b': 1}}['a'] ['b'], ({(1, 2): 3})[1, 2])",
    "call": "print(abs(-1 or 2), (len)([str(c) for c in 'ab']), sum(n for n in [1]), end='!')",
    "field": "import math\nprint(math.__dict__['pi'].real, [7][0])",
}
# These are for evaluators that differ from Python, or are only after the effect of a call.
NOT_THE_SAME_IN_PYTHON = ("builtins-item", "attribute-as-item", "item-as-attribute", "call-as-key",
                          "format-specification", "call-by-map", "call-by-list-of-map")


def row(of, code):
    return {"name": "mine", "of": of, "code": code}


def respelled(code, *moves, longest=1000, **more):
    request = {"code": code, "marks": None, "words": [], "routes": [], **more, "moves": [
        [APPLIED[name] if isinstance(name, str) else name, *rest] for name, *rest in moves]}
    return ask("respell", json.dumps(request), longest=longest)


def test_splices_are_made_in_order_and_an_overlap_is_left_out():
    change = Change(Snippet("one,two", {}))
    assert change.result() is None
    change.put((4, 7), "2")
    change.put((5, 6), "lost")
    change.insert(4, "(")
    change.insert(4, "[")
    change.add_lines("top\n")
    change.add_lines("top\n")
    assert change.result() == "top\none,([2"


def test_each_function_has_a_row_in_the_table():
    assert {name for name, row in APPLIED.items() if not row["code"]} == set(FUNCTIONS)


@pytest.mark.parametrize("name", [name for name in APPLIED
                                  if not name.startswith(NOT_THE_SAME_IN_PYTHON)])
@pytest.mark.parametrize("only", [0, 2])
def test_a_rewrite_changes_the_text_and_not_what_it_prints(name, only):
    code = SAMPLES.get(APPLIED[name]["of"], MIXED)
    routes = {"os": Route("import random\ntarget = random._os\n", "random")}
    new = rewrite(Snippet(code, routes), rewrite_for(APPLIED[name]), None, only)
    assert new != code and printed_by(new) == printed_by(code)


@pytest.mark.parametrize("of, template, code, expected", [
    ("attribute", '$x|attr("$name")', "a.b.c", '((a|attr("b"))|attr("c"))'),
    ("attribute", 'g($x, "$name")', 'a.b = f"{c.d}"', "a.b = f\"{g(c, 'd')}\""),
    ("attribute", "def $a(o): return o.$name\n$a($x)", "a.p, a.q, a.p",
     "def b(o): return o.p\ndef c(o): return o.q\nb(a), c(a), b(a)"),
    ("call", "[$arguments, $x]", "f(g(1), *a, k=2)", "[[1, g], *a, k=2, f]"),
    ("call", "$x @ $argument", "f(a + b), g(1, 2), h(*a)", "(f @ (a + b)), g(1, 2), h(*a)"),
    ("item", "$x.$word", "a['b'], a['if'], a[b], a[1:]", "a.b, a['if'], a[b], a[1:]"),
    ("item", "{**$x}[$key]", "f'{a[1]}'", "f'{ {**a}[1]}'"),
    ("name", "[$x, '$$'][0]", "a = b", "a = [b, '$'][0]"),
    ("field", '"{0$field}".format($x)', "f().a['b'][0], a.b(), a['1']",
     "\"{0.a[b][0]}\".format(f()), a.b(), a['1']"),
])
def test_a_template_is_filled_in_wherever_it_fits(of, template, code, expected):
    assert respelled(code, [row(of, template), False, 0])[0][0] == expected


def test_a_template_that_doubles_its_operand_does_not_fill_memory():
    assert respelled("a" + ".b" * 60, [row("attribute", "[$x, $x]"), False, 0]) == [None]


def test_a_row_that_cannot_be_applied_is_left_out():
    rows = [row("attribute", "$module.$name"), row("attribute", "$a = $x\n$a"), row("call", None),
            row("item", "$x[$name]"), row("showing", "print($x)"), row("name", "del $x"),
            row("name", "($x)")]
    request = {"code": "a", "marks": None, "spellings": rows}
    assert ask("rewrites", json.dumps(request)) == [6]


@pytest.mark.parametrize("route, expected", [
    ("host.é", "os = host.é\nos.sep, host.é"),
    ("target = a or b\n", "os = (a or b)\nos.sep, (a or b)"),
    ("import x\nx.é + 1\n", "import x\na = x.é + 1\nos = a\nos.sep, a"),
    ("from x import y as target\n", "from x import y as a\nos = a\nos.sep, a"),
])
def test_a_route_binds_a_name_or_ends_in_an_expression(route, expected):
    assert respelled("import os\nos.sep, __import__('os')", ["route", False, 0],
                     routes=[["os", route, ""]]) == [[expected, True]]


def test_a_route_may_lead_to_a_function_and_not_to_its_module():
    assert respelled("from os import system\n__import__('os').system", ["route", False, 0],
                     routes=[["os.system", "run\n", ""]]) == [["system = run\nrun", True]]


def test_in_a_text_only_the_expressions_are_respelled():
    text = "a.b {{ c.d }} {{ not python! }} {{e.f({1: {2: 3}})}}"
    moves = ["getattr", False, 0], ["getattr", False, 2], ["attrgetter", False, 0]
    assert respelled(text, *moves, marks=["{{ ", " }}"]) == [
        ['a.b {{ getattr(c, "d") }} {{ not python! }} {{getattr(e, "f")({1: {2: 3}})}}', True],
        ['a.b {{ c.d }} {{ not python! }} {{getattr(e, "f")({1: {2: 3}})}}', True], None]


def test_respell_keeps_to_the_refused_words_and_repeats_no_text():
    moves = [["getattr", True, 0], ["getattr", False, 1], ["getattr", False, 2],
             ["star-import", False, 0], ["exec-string", False, 0], ["attrgetter", False, 0]]
    assert respelled("a.b, c.d", *moves, words=["d"], longest=30) == [
        ['a.b, getattr(c, "d")', True], ['getattr(a, "b"), c.d', True], None, None,
        ["eval('a.b, c.d')", True], None]


def test_respell_says_when_a_rewrite_breaks_the_syntax():
    assert respelled("from . import a", ["plain-import", False, 0])[0][1] is False
