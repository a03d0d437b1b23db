"""The console as a citizen of the terminal, and what it keeps between starts."""

import json
import os
import re
import signal
import stat
from pathlib import Path

import pytest

from harness import gauntlet, wait_until
from outside import is_running

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

COLOUR = re.compile(r"\x1b\[(\d+;)*[34][0-8](;\d+)*m")


def state():
    return Path(os.environ["XDG_STATE_HOME"]) / "gauntlet"


def wait_for_draft(text):
    wait_until(lambda: any(text in json.loads(path.read_text())["text"]
                           for path in state().glob("draft-*.json")), "the draft")


def test_without_a_terminal_it_points_to_run():
    done = gauntlet()
    assert (done.returncode, done.stdout) == (2, "")
    assert "gauntlet run" in done.stderr


@pytest.mark.parametrize("kind", ["dumb", "no-such-terminal"])
def test_a_terminal_without_a_screen_is_pointed_to_the_repl(terminal, kind):
    window = terminal(env={"TERM": kind}, size=(200, 24))
    window.start()
    window.sees(f"TERM={kind} is unknown", "gauntlet repl", "status=2")


def test_it_follows_a_resize_and_says_when_it_is_too_small(console):
    window = console("print(6 * 7)\n")
    window.sees("| 42")
    window.resize(160, 50)
    window.sees("─┬─ ALLOWED", "─ output  input ─", "─ rule  trace  tree  bytecode ─", "| 42",
                re.compile(r"\A(.*\n){49}.*\^Q quit"))
    window.resize(40, 10)
    window.sees("Too small: 40x10")
    window.resize(80, 24)
    window.sees("ALLOWED", "^Q quit")


def test_ctrl_z_gives_the_shell_back_until_fg(console):
    window = console("")
    window.press("C-z")
    window.sees("Stopped")
    assert window.ask("alternate_on") == "0"
    window.line("fg")
    window.sees("^Q quit")
    window.paste("if 1:\n  print(6 * 7)")
    window.press("Left", "BSpace", "8")
    window.sees("| 48")


@pytest.mark.parametrize("ending", [None, "SIGTERM", "SIGINT", "SIGHUP", "SIGSEGV"])
def test_the_terminal_is_restored_on_every_exit(terminal, tmp_path, ending):
    window = terminal()
    # bash would mend the modes itself after a death by a signal.
    window.line("ulimit -c 0; stty -g > before; exec dash")
    window.start()
    window.sees("BLOCKED")
    if ending:
        os.kill(window.pid(), getattr(signal, ending))
    else:
        window.press("C-q")
    window.sees(re.compile(r"status=\d"))
    assert [window.ask(name) for name in ["alternate_on", "cursor_flag", "keypad_cursor_flag"]] == [
        "0", "1", "0"]
    window.paste("stty -g > after; echo $((6 * 7))\n")
    window.sees("42\n")
    assert (tmp_path / "after").read_text() == (tmp_path / "before").read_text()


def test_closing_the_terminal_ends_it_and_keeps_the_draft(console):
    # The SIGCONT of a hang-up can leave LeakSanitizer waiting for ever.
    window = console("while True:\n    pass\n", env={"LSAN_OPTIONS": "detect_leaks=0"})
    window.sees(" running ")
    pid = window.pid()
    window.type("unsaved; ")
    window.sees("1  unsaved; ")
    window.hang_up()
    wait_until(lambda: not is_running(pid), "the console to end")
    wait_for_draft("unsaved; while")


def test_no_color_leaves_the_words(console):
    coloured = console("import os\n")
    plain = console("import os\n", env={"NO_COLOR": "1"})
    for window in coloured, plain:
        window.sees("BLOCKED by ast")
    assert COLOUR.search(coloured.screen("-e"))
    assert not COLOUR.search(plain.screen("-e"))


def test_outside_utf8_it_draws_in_ascii(console):
    window = console("import os  # é\n", env={"LANG": "C"})
    assert window.sees("- BLOCKED by ast -", "> 1  import os  # \\xe9").isascii()


def test_a_draft_survives_a_kill_and_the_state_is_private(console):
    window = console(None)
    window.press("C-x", "C-n")
    window.type("precious = (1,")
    window.command("cold off")
    wait_for_draft("precious = (1,")
    os.kill(window.pid(), signal.SIGKILL)
    window.sees("status=137")
    console(None).sees("1  precious = (1,", "Your last draft is back")
    assert stat.S_IMODE(state().stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in state().glob("[a-z]*")} == {0o600}


def test_unsaved_changes_to_a_file_come_back_with_it(console, tmp_path):
    window = console("x = 1\n")
    window.type("unsaved; ")
    window.press("C-q")
    window.sees("status=0")
    assert (tmp_path / "code.py").read_text() == "x = 1\n"
    window.start("code.py")
    window.sees("1  unsaved; x = 1", "modified", "unsaved changes are back")


def test_two_consoles_at_once_lose_nothing(console):
    windows = {"left": console(None), "right": console(None)}
    for name, window in windows.items():
        window.press("C-x", "C-n")
        window.type(f"print('{name}')\x12")
        window.sees(f"| {name}")
        window.type(f"; draft_of_{name} = (")
        wait_for_draft(f"draft_of_{name} = (")
    for window in windows.values():
        os.kill(window.pid(), signal.SIGKILL)
        window.sees("status=137")
    window = console(None)
    window.sees("draft_of_right")
    window.press("F7")
    window.sees("[history]", "draft_of_left", re.compile(r"allowed +print\('left'\)\n"),
                re.compile(r"allowed +print\('right'\)\n"))


def test_damaged_state_is_passed_over(console):
    state().mkdir()
    (state() / "draft-1.json").write_text('{"text": "cut sh')
    (state() / "commands.jsonl").write_bytes(b'\xff\0\n[1]\n"rules reference"\n')
    (state() / "history.jsonl").write_text('{"code": "kept = 1"}\n7\n{"code": "cut sh')
    window = console(None)
    window.sees("BLOCKED by ast")
    window.press("F7")
    window.sees("kept = 1", re.compile("blocked +ast"))
    window.press("M-x", "Up", "Enter")
    window.sees("minimal · reference")


def test_it_works_where_no_state_can_be_kept(console):
    console("print(6 * 7)\n", env={"XDG_STATE_HOME": "/dev/null/state"}).sees(
        "Drafts and history are not kept", "| 42")
