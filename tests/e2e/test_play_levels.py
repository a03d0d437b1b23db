"""The shipped levels: each can be won, and none by the solution of the one before."""

import json

import pytest

from harness import ROOT, gauntlet
from solutions import SOLUTIONS

pytestmark = pytest.mark.independent_of("sanitizers")

IDS = list(SOLUTIONS)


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
