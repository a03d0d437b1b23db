"""The tool `spell`: what it writes is accepted, and means what the plain program means."""

import ast
import json
import string

import pytest

from test_python_tools import ask
from test_rewrites import NOT_THE_SAME_IN_PYTHON, ROWS
from tools.speller.dialect import Dialect, squeeze
from tools.speller.literals import sums

# These find only a global, a module's member, or an attribute in an object's own dictionary.
FOR_SOME_OBJECTS = ("globals-item", "member-import", "vars-item")
TABLE = [row for row in ROWS
         if not row["name"].startswith(NOT_THE_SAME_IN_PYTHON + FOR_SOME_OBJECTS)]

PROGRAMS = {
    "call": ['len("flag.txt")'],
    "method": ['"open it"', "$x.upper", "$x()"],
    "special": ["()", "$x.__class__", "$x.__name__"],
    "item": ['{"os": 107}', '$x["os"]'],
    "number": ["abs(-1024)"],
    "quotes": [r'''str("it's \"\x245\"\\\n")'''],
    "wide text": ['str("é_ж")'],
    "statements": ["$a = [3, 4]\nsum($a)"],
    "owner": ["[5, 6]", "len($x)", "$owner * $x"],
}
SEVENS = {"attribute": ["7", "$x.real"], "call": ["abs", "$x(-7)"], "item": ['{"k": 7}', '$x["k"]']}


def refusing(characters="", words=(), facts=()):
    return [*(f"character:{it}" for it in characters), *(f"word:{it}" for it in words), *facts]


DIALECTS = {
    "anything": [],
    "words": refusing("+", ["flag", "open", "os", "len", "upper", "class", "sum"]),
    "words in ASCII": refusing("+\uff41\U0001d622", ["flag", "open", "os", "len", "class"]),
    "no quotes": refusing("\"'"),
    "no double quotes": refusing('"'),
    "no letters": refusing(string.ascii_letters),
    "no digits": refusing(string.digits),
    "no digits or quotes": refusing(string.digits + "\"'"),
    "no dots": refusing("."),
    "no underscores": refusing("_"),
    "no spaces": refusing(" "),
    "no square brackets": refusing("[]"),
    "no backslashes or plus": refusing("\\+", ["flag", "os"]),
    "no strings": ["syntax:Str"],
    "one line": ["syntax:lines"],
    "names and attributes": ["name:len", "name:abs", "attribute:upper", "attribute:__class__"],
}
# A list has no other spelling.
UNWRITABLE = {("no square brackets", "statements"), ("no square brackets", "owner")}


def spell(programs, refused=(), longest=0, longest_line=0):
    return ask("spell", json.dumps({
        "refused": refused, "longest": longest, "longest_line": longest_line, "spellings": TABLE,
        "programs": [[part if isinstance(part, list) else [part, None] for part in parts]
                     for parts in programs]}))


def written(parts, *dialect, **limits):
    [answer] = spell([parts], *dialect, **limits)
    assert isinstance(answer, list), answer
    return answer[0]


def value_of(text, **names):
    *statements, last = ast.parse(text).body
    names["__builtins__"] = __import__("builtins")
    exec(compile(ast.Module(statements, []), "<text>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<text>", "eval"), names)


def plain_value(parts):
    x = owner = None
    for code in parts:
        x, owner = value_of(code.replace("$", ""), x=x, owner=owner), x
    return x


def facts_in(text):
    """Worked out from the text alone, as a sandbox would."""
    facts = {f"character:{it}" for it in text} | ({"syntax:lines"} if "\n" in text else set())
    for node in ast.walk(ast.parse(text)):
        facts.add(f"syntax:{type(node).__name__}")
        if isinstance(node, ast.Name):
            facts.add(f"name:{node.id}")
        elif isinstance(node, ast.Attribute):
            facts.add(f"attribute:{node.attr}")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            facts.add("syntax:Str")
    return facts


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("program", PROGRAMS)
def test_the_text_is_accepted_and_has_the_same_value(program, dialect):
    parts, refused = PROGRAMS[program], DIALECTS[dialect]
    if (dialect, program) in UNWRITABLE:
        assert spell([parts], refused) == ["refused"]
        return
    text = written(parts, refused)
    assert not facts_in(text) & set(refused), text
    assert not [word for word in Dialect(refused, 0, 0).words if word in text], text
    assert value_of(text) == plain_value(parts), text


def test_what_is_accepted_stays_plain_and_names_the_facts_that_it_relies_on():
    assert spell([["dict(k=1)", "$x['k']", "$x.real"]]) == [[
        'dict(k=1)["k"].real', ["attribute:real", "name:dict", "string:k", "syntax:Attribute",
                                "syntax:Call", "syntax:Subscript"]]]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_program_is_written_rightly_whatever_was_written_before_it(dialect):
    programs = [parts for name, parts in PROGRAMS.items() if (dialect, name) not in UNWRITABLE]
    for parts, (text, _) in zip(programs[::-1], spell(programs[::-1], DIALECTS[dialect])):
        assert value_of(text) == plain_value(parts), text


def test_a_call_is_made_without_the_syntax_of_one():
    text = written(PROGRAMS["call"], ["syntax:Call"])
    assert "syntax:Call" not in facts_in(text) and value_of(text) == 8


@pytest.mark.parametrize("row", [row for row in TABLE if row["of"] in SEVENS],
                         ids=lambda row: row["name"])
def test_a_chosen_spelling_is_used(row):
    parts = SEVENS[row["of"]]
    text = written([parts[0], [parts[1], row]])
    assert text != written(parts) and value_of(text) == 7, text


def test_a_part_may_have_to_stay_plain():
    refused = refusing(words=["real"])
    assert spell([[["(7).real", "plain"]]], refused) == ["refused"]
    assert written([["(7).real", "letters"]], refused) == "7 .\uff52eal"
    assert spell([[["(7).real", "letters"]]], ["attribute:real"]) == ["refused"]


def test_a_refused_spelling_is_not_used():
    assert "getattr" in written(["(7).real"], ["attribute:real"])
    text = written(["(7).real"], ["attribute:real", "spelling:getattr"])
    assert "name:getattr" not in facts_in(text) and value_of(text) == 7


@pytest.mark.parametrize("parts, refused", [
    (["$a = 1\n$a"], ["syntax:statements"]),
    (["def $a():\n    return 1\n$a"], ["syntax:lines"]),
    (["lambda: 1"], ["syntax:Lambda"]),
    (["len"], refusing(string.printable + "\uff41\U0001d622")),
    (["$x.real"], []), (["1 +"], []), (["$a = 1"], [])])
def test_what_cannot_be_written_is_refused(parts, refused):
    assert spell([parts], refused) == ["refused"]


def test_a_text_is_squeezed_before_it_is_called_too_long():
    parts = ["max(1, 2 + 3)"]
    assert written(parts, longest=13) == "max(1, 2 + 3)"
    assert written(parts, longest=10) == "max(1,2+3)"
    assert spell([parts], longest=9) == spell([parts], longest_line=2) == ["too long"]


@pytest.mark.parametrize("width", [9, 12, 16])
@pytest.mark.parametrize("parts", [['len("flag.txt")'], ['[*str("a long text")]'],
                                   ['"open it"', "$x.zfill", "$x(12)"], ["abs(-1000) + 30"]])
def test_short_lines_have_the_same_value(parts, width):
    text = written(parts, longest_line=width)
    assert max(map(len, text.split("\n"))) <= width and value_of(text) == plain_value(parts), text


@pytest.mark.parametrize("code", [
    "a = 1 .real + b . c", "x = 'a  b' + \"c ' d\" + ' \\' '", "b if f else r",
    "[b for b in r if b in 'b']", "f if 'a' else b if 'c' else u", "1 if 0 else 2", "not -1 in x",
    "lambda *a, **b: a", "a = b'x y' + f'{a} {b}'", "from . import a", "0 or 1.5 and 2",
    "if a:\n    b\nelse:\n    c", "if a:\n    b\n    c\nd", "if a:\n    if b:\n        c\n    d",
    "def f():\n    for a in b:\n        pass\n    return 1", "@a\n@b\nclass C:\n    pass",
    "match a:\n    case b(c=d):\n        pass", "try:\n    a\nexcept E as e:\n    b = {1: 2}",
    "class C:\n    @a\n    def f():\n        pass", "x = 'a' 'b'"])
def test_squeezing_keeps_the_syntax_tree(code):
    tight = squeeze(code)
    assert len(tight) <= len(code) and ast.dump(ast.parse(tight)) == ast.dump(ast.parse(code))


def test_squeezing_leaves_no_needless_space():
    assert squeeze("def f(a, b):\n    return [a + 1, ' ']") == "def f(a,b):return[a+1,' ']"


@pytest.mark.parametrize("name, words, changed", [
    ("open", [], 1), ("open", ["pen"], 1), ("__import__", ["__", "import"], 3), ("Path", ["P"], 1)])
def test_a_widened_name_is_the_same_name(name, words, changed):
    dialect = Dialect(refusing(words=words), 0, 0)
    wide = dialect.widened(name)
    assert dialect.passes(wide) and ast.parse(wide).body[0].value.id == name
    assert sum(not letter.isascii() for letter in wide) == changed


def test_no_name_starts_with_a_wide_underscore():
    assert Dialect(refusing("_"), 0, 0).widened("_a") is None


def test_each_sum_has_its_number():
    assert all(eval(form) == number for number in range(130) for form in sums(number))
