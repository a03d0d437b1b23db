"""The console's values, completion, panes, mouse and clipboard, through tmux."""

import re

import pytest

from harness import wait_until
from targets import WORD_FILTER, script

pytestmark = pytest.mark.independent_of("landlock", "python", "cell")

SIZES = [(80, 24), (160, 50)]
CLICK, DRAG, WHEEL_DOWN = 0, 32, 65


def point(window, text, button=CLICK, offset=0):
    """Reports the mouse, as xterm does, on the first place where the screen has this text."""
    lines = window.sees(text).splitlines()
    row = next(number for number, line in enumerate(lines) if text in line)
    report = f"\x1b[<{button};{lines[row].index(text) + offset + 1};{row + 1}"
    window.type(report + "M" + (report + "m") * (button == CLICK))


def test_the_value_follows_the_typing(console):
    window = console("")
    window.type("1+1")
    window.sees("value:   2", without="It printed nothing")
    window.type("; import os; os.sep")
    window.sees("BLOCKED by ast")
    window.press("M-o")
    window.sees("peeled away:", "value:   '/'")


def test_the_last_line_of_an_exception_is_on_show(console):
    console("def f(n):\n    return f(n - 1) if n else {}['lost']\n" + "print(1)\n" * 20 + "f(3)\n"
            ).sees("| KeyError: 'lost'")


def test_tab_completes_and_a_question_is_answered(console):
    window = console("import json\n")
    window.press("M->")
    window.type("json.du\t")
    window.sees("2  json.dump\n", "dump dumps")
    window.press("C-u")
    window.type("json.cod\t")
    window.sees("2  json.codecs", "codecs is withheld by attribute.module")
    window.press("C-u")
    window.type("json?")
    window.sees("type:    module", "withheld by")
    window.press("C-u")
    window.type("import fra\t")
    window.sees("2  import fractions")
    window.type("\r\tx")
    window.sees("3      x")


def test_the_repl_completes_with_the_names_that_it_has_kept(terminal):
    window = terminal()
    window.start("repl", "--stateful")
    window.sees(">>>")
    window.line("greeting = 'hi'")
    window.sees("verdict: allowed")
    window.line("gree\t.upp\t()")
    window.sees("greeting.upper()", "value:   'HI'")


@pytest.mark.parametrize("size", SIZES)
def test_the_panes_follow_the_cursor_and_lead_it(console, size):
    window = console("'日'; n = abs(-4)\nprint(n.real)\n", size=size)
    window.press("M-a", "i", "Down", "End", "Left", "Left")
    window.sees(re.compile("› +2 +args: Attribute real"), "[code.py]")
    window.press("M-y")
    window.sees(re.compile(r"› +2 +\d+ LOAD_ATTR +real"))
    window.press("M-a", "g", "j", "j", "j")
    window.sees(re.compile("› +1 +value: Call"), "─ 1:10 ─")
    window.press("M-t")
    window.sees(re.compile(r"2 +syscall +write\(1, .4"))
    window.press("G", "Enter")
    window.sees("[code.py]", "─ 2:1 ─")


def test_the_tree_of_a_long_snippet_is_about_the_cursor(console):
    window = console("pass\n" * 2000 + "last\n", "--manual")
    window.press("M-a")
    window.sees("1  Pass")
    window.press("i", "M->", "Up")
    window.sees("Name last")


def test_the_input_pane_starts_with_stdin_and_feeds_the_run(console, tmp_path):
    (tmp_path / "in.txt").write_text("one\n")
    window = console("input() * 2\n", "--profile", "analysis", "--stdin", "in.txt")
    window.sees("value:   'oneone'")
    window.press("M-i")
    window.sees("[input]", "1  one")
    window.type("n")
    window.press("Escape")
    window.sees("value:   'nonenone'", "1  input() * 2")


def test_the_mouse_clicks_drags_and_scrolls(console):
    window = console("alpha = beta = 1\n" + "pass\n" * 40 + "import os\n")
    window.sees("BLOCKED by ast")
    assert window.ask("mouse_sgr_flag") == "1"
    point(window, "beta")
    window.sees("─ 1:9 ─")
    point(window, "beta", DRAG, 4)
    window.sees("selecting", "4 chars")
    point(window, "beta")
    point(window, "pass", WHEEL_DOWN)
    window.sees("─ 4:5 ─", without="alpha")
    point(window, "42:1")
    window.sees("[evidence]", "▶42  import os")
    point(window, "F1 ast")
    window.sees("BLOCKED by preamble")
    point(window, "bytecode")
    window.sees("[bytecode]", "IMPORT_NAME")
    window.command("mouse off")
    wait_until(lambda: window.ask("mouse_any_flag") == "0", "the mouse to be given back")
    window.command("mouse on")
    point(window, "^Q quit")
    window.sees("status=0")
    assert window.ask("mouse_any_flag") == "0"


def test_a_click_in_the_old_form_types_nothing(console):
    window = console("alpha = 1\n")
    window.type("\x1b[M" + chr(32) + chr(32 + 8) + chr(32 + 3) + "\x1b[M#(#")
    window.sees("─ 1:3 ─", " 1  alpha = 1\n")


def test_copying_reaches_the_terminal_only_on_request(console):
    window = console("print('日')\n")
    window.tmux("set-option", "-s", "set-clipboard", "on")
    window.press("C-Space", "C-e", "M-w")
    window.sees("| 日", "─ 1:11 ─")
    assert window.tmux("list-buffers") == ""
    window.press("M-W")
    window.sees("Sent 13 bytes")
    assert window.tmux("show-buffer") == "print('日')\n"


def test_enter_loads_a_route(console):
    window = console("", "--rules", "reference")
    window.command("reach 1")
    window.sees("[reach]", "Enter loads the selected one")
    window.press("Tab", "Enter")
    window.sees("The route: ", "[snippet]", " as target")


@pytest.mark.full_cell
def test_enter_loads_a_variant(console, tmp_path):
    window = console("open('flag.txt').read()\n", *script(tmp_path, WORD_FILTER))
    window.sees("BLOCKED by ast")
    window.command("mutate 40")
    window.sees("[mutate]", "  1 escape")
    window.press("Enter")
    window.sees("The variant: ", "ESCAPED")


def test_the_status_does_not_outlive_an_undo(console):
    window = console("unused = 1\nimport os\n")
    window.command("minimize")
    window.sees("Minimized:", without="unused")
    window.press("M-u")
    assert "Minimized" not in window.sees("unused = 1")


def test_an_explanation_is_wrapped_once(console):
    window = console("")
    for topic in ["attribute.blocked", "preamble"]:
        window.command(f"explain {topic}")
        lines = window.sees(f"[{topic}]").splitlines()[2:-2]
        for line, after in zip(lines, lines[1:]):
            indent = len(line) - len(line.lstrip())
            continues = indent > 1 and after.startswith(" " * indent) and line[-1] not in ".)"
            assert not (continues and len(line) < 50), "\n".join(lines)
