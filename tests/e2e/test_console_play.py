"""Playing the ladder in the console and in the REPL."""

import pytest

from harness import gauntlet

pytestmark = [pytest.mark.independent_of("landlock", "python"), pytest.mark.full_cell]

FIRST = 'open("fl" "ag.txt").read()'


def test_the_first_screen_leads_to_a_win_that_is_kept(console):
    window = console(None)
    window.sees("F8 plays")
    window.press("F8")
    window.sees("level 1 of", "goal:", "BLOCKED by ast", without="defence:")
    window.command("hint")
    window.sees("Hint 1 of")
    window.press("F5", "C-u")
    window.type(FIRST)
    window.sees("wins only with every layer on")
    window.press("F5")
    window.sees("Level 1 is solved, for 75 points", "defence:")
    window.press("F8")
    window.sees("level 2 of", "75 points")
    window.command("leave")
    window.sees("minimal · hardened", without="input  level")
    window.command("levels")
    window.sees("solved   75/100")
    window.press("j", "j", "Enter")
    window.sees("level 3 of")


def test_the_corpus_hides_its_attacks_during_a_level(console):
    window = console("")
    window.press("F8", "F6")
    window.sees("attacks are hidden", "ordinary/", without="escaped")
    window.command("corpus!")
    window.sees("escaped")


def test_the_repl_plays_too():
    done = gauntlet("repl", stdin=f":play\n'flag'\n{FIRST}\n:next\n:rules hardened\n:hint\n")
    assert done.stdout.count("is solved") == 1 and "defence:" in done.stdout
    assert "Level 2: " in done.stdout and "no level is open" in done.stderr
