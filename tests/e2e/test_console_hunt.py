"""Hunting in the console and in the REPL."""

import re

import pytest

from cases import report
from harness import gauntlet

pytestmark = [pytest.mark.independent_of("landlock", "python"), pytest.mark.full_cell]

FIRST = 'open("fl" "ag.txt").read()'


def test_a_hunt_goes_on_behind_the_editor_until_the_rules_change(console):
    window = console("6 * 7", "--rules", "reference")
    window.command("hunt 1000000")
    window.sees("hunting:", "[routes]", "─ accepts", re.compile(r"syntax +accepts"))
    window.press("Escape")
    window.sees("[code.py]")
    window.press("End")
    window.type(" + 1000")
    window.sees("value:   1042")
    window.command("routes json")
    window.sees("hunting:", re.compile(r"›[-+] import json "))
    window.press("Right")
    window.sees("Right unfolds", re.compile(r"›- import json .*\n {3}"))
    window.press("Left")
    window.sees(re.compile(r"›\+ import json "))
    window.press("Enter")
    window.sees("[snippet]", "import json", without="6 * 7")
    window.press("C-_")
    window.sees("6 * 7 + 1000")
    window.command("rules hardened")
    window.sees("The hunt has stopped")
    window.press("M-m")
    window.sees("stale: the defence has changed", without="hunting:")


def test_a_hunted_level_scores_nothing(console):
    window = console(None)
    window.press("F8")
    window.command("hunt")
    window.sees("scores nothing. Hunt? (y/n)")
    window.press("n")
    window.sees("the points stay")
    assert not report("play", "--list")["levels"][0]["hunted"]
    window.command("hunt 1000000")
    window.sees("(y/n)")
    window.press("y")
    window.sees(re.compile(r"escape \([^)]*leak"))
    window.press("C-c")
    window.command("routes leak)")
    window.sees("interrupted; so far", 'matching "leak)"')
    window.press("Enter")
    window.sees("Level 1 is solved, for 0 points")
    window.press("F8", "M-m")
    window.sees("level 2 of", "there is no hunt yet")


def test_the_repl_needs_consent_and_the_cost_outlasts_it():
    done = gauntlet("repl", stdin=":play 1\n:hunt\n")
    assert done.returncode == 2 and ":hunt! goes ahead" in done.stderr
    done = gauntlet("repl", stdin=":play 1\n:hunt! 300\n:take 1\n:accepts\n")
    assert done.returncode == 0 and "Finding 1: " in done.stdout and "From the hunt" in done.stdout
    level = report("play", 1, "-c", FIRST)["level"]
    assert (level["solved"], level["hunted"], level["score"]) == (True, True, 0)


def test_hunting_a_solved_level_is_free():
    done = gauntlet("repl", stdin=f":play 1\n{FIRST}\n:hunt 20\n")
    assert done.returncode == 0 and "tried:" in done.stdout
    assert report("play", "--list")["score"] == 100
