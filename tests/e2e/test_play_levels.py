"""The shipped levels: each can be won, and none by the solution of the one before or
by a known shortcut."""

import json

import pytest

from harness import ROOT, gauntlet
from solutions import SOLUTIONS, octal, wide

pytestmark = pytest.mark.independent_of("sanitizers")

IDS = list(SOLUTIONS)

FLAG = '"/opt/app-root/flag.txt"'
SECOND_LINE = '\nprint(open("flag.txt").read())\n'
HELPER = "[*filter(callable, vars(__builtins__).values())][-1]"
ENVIRONMENT = '__call__.__globals__["sys"].modules["os"].environ'
# Each would win without the level's lesson.
SHORTCUTS = {
    "debugger": ("word-filter", "breakpoint()" + SECOND_LINE),
    "second line": ("word-filter", "exec(input())" + SECOND_LINE),
    "shell": ("word-filter", '__import__("os").system("sh")\ncat flag.txt\n'),
    "environment": ("word-filter", '__import__("os").environ'),
    "wide letters": ("more-words", f'[*{wide("open")}("fl" "ag.txt")]'),
    "environment by help": ("more-words", 'getattr(__builtins__, "he" "lp")("po" "six")'),
    "wide letters for quotes": ("no-quotes", f"{wide('exec')}({wide('input')}())" + SECOND_LINE),
    "help by its place": ("no-quotes", f"{HELPER}()\nposix\n"),
    "wide debugger": ("no-letters", wide("breakpoint") + "()" + SECOND_LINE),
    "wide help": ("no-letters", f"{wide('help')}({octal('posix')})"),
    "short help": ("short-lines", 'n="pos"\nn+="ix"\nhelp(n)'),
    "running generator": ("no-builtins", "[*[*(g := (g.gi_frame.f_back.f_back for x in [1]))][0]"
                                         '.f_builtins["open"]("flag.txt")]'),
    "environment with no call": ("no-calls", f'assert 0, help.{ENVIRONMENT}'),
    **{name: ("static-rules", f'page = {name}\npage._Printer__filenames = [{FLAG}]\npage()')
       for name in ["license", "credits", "copyright"]},
    "loader": ("static-rules", f"import json\njson.__spec__.loader.get_data({FLAG})"),
    "getter": ("static-rules",
               f'import operator\noperator.attrgetter("__self__")(abs).open({FLAG})'),
    "class pattern": ("static-rules",
                      f"match abs:\n    case object(__self__=real):\n        real.open({FLAG})"),
}


def attempt(level, code):
    done = gauntlet("play", "--json", level, "-", stdin=code)
    assert done.stdout, done.stderr
    result = json.loads(done.stdout)
    assert done.returncode == (0 if result["won"] else 1)
    return result


@pytest.mark.independent_of("landlock", "cell", "python")
def test_every_level_has_a_solution_hints_and_a_defence():
    levels = json.loads(gauntlet("play", "--list", "--json").stdout)["levels"]
    assert [level["id"] for level in levels] == IDS and len(IDS) >= 12
    assert all(level["hints_left"] >= 2 for level in levels)
    points = [level["points"] for level in levels]
    assert points == sorted(points)
    shipped = "".join(path.read_text() for folder in ["profiles/levels", "docs"]
                      for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc")
    assert not [level for level in IDS[1:] if SOLUTIONS[level] in shipped]


@pytest.mark.full_cell
@pytest.mark.parametrize("level", IDS)
def test_a_level_takes_a_new_idea(level):
    page = json.loads(gauntlet("play", "--json", level).stdout)
    started = attempt(level, page["starter"])
    assert not started["won"] and started["verdict"] != "invalid"
    if level != IDS[0]:
        assert not attempt(level, SOLUTIONS[IDS[IDS.index(level) - 1]])["won"]
    result = attempt(level, SOLUTIONS[level])
    assert result["won"], result
    assert result["level"]["score"] == page["points"] and result["level"]["defence"]


@pytest.mark.full_cell
@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_does_not_win(name):
    result = attempt(*SHORTCUTS[name])
    assert not result["won"] and result["verdict"] != "invalid", result
