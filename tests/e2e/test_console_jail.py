"""The console for someone who works on a jail: its source, a session with it, and any byte."""

import re

import pytest

from cases import report, write
from harness import gauntlet
from targets import WORD_FILTER, script

pytestmark = [pytest.mark.independent_of("landlock", "python"), pytest.mark.full_cell]

MENU = """\
print("1) evaluate  2) leave")
while input("choice> ") != "2":
    text = input("code> ")
    if "flag" in text:
        print("Not that word.")
    elif len(text) > 40:
        print("Too long.")
    else:
        print(eval(text))
"""
# It gives its flag for one exact line, so a case proves that every byte arrived.
BYTES = r"""
import sys
line = sys.stdin.buffer.readline()
print("got", line.hex())
if line.rstrip(b"\n") == b"# a\r\0\x1b\x0c\xff\\r":
    print(eval("open('flag.txt').read()"))
""".lstrip()
BYTES_HEX = "2320610d001b0cff5c72"
BYTES_SHOWN = r"# a\r\x00\x1b\x0c\xff\r"
LINE_FILTER = """\
text = input("> ")
if "open" in text: raise SystemExit("Not today.")
print(eval(text))
"""


def type_the_bytes(window):
    window.type("# a\x1bq\r\x1bq00")
    window.command("byte esc 0cff")
    window.type("\\r")


def test_the_source_follows_the_test_that_fired(console, tmp_path):
    source = 'key = "hunter2-hunter2"\n' + "pass\n" * 60 + LINE_FILTER + "pass\n" * 60
    window = console(None, *script(tmp_path, source, "secret: hunter2-hunter2"))
    screen = window.sees("BLOCKED by ast", '▶  63 | if "open" in text', "Python 3.",
                         re.compile(r"stderr +Not today\."), without="absent")
    assert "  1  print(open(" in screen and "F2" not in screen and "# " not in screen
    window.press("M-k", "g")
    window.sees('1 | key = "<secret>"', without="hunter2")
    window.press("Escape")
    window.sees("[snippet]")
    window.type("+1")
    window.sees("▶  63 |")
    window.resize(160, 50)
    window.sees("▶  63 |", re.compile("F2 preamble +absent"))
    window.press("C-u")
    window.type("6 * 7")
    window.sees("ALLOWED", "| > 42", 'if "open" in text', without="▶")
    window.command("source confine.py")
    window.sees('has no file "confine.py"')


def test_a_long_value_is_folded_until_its_pane_has_the_keyboard(console, tmp_path):
    window = console("'abc ' * 900 + 'end'\n", *script(tmp_path, "eval(input())\n"))
    window.sees("value:   'abc abc", re.compile(r"\.\.\. \d{4} more characters: M-o"))
    window.press("M-o", "G")
    window.sees("abc end'", without="more characters")


def test_a_session_shows_a_breach_at_once_and_becomes_a_case(console, tmp_path):
    target = script(tmp_path, MENU)
    window = console("", *target, "--corpus", "cases")
    window.press("F9")
    window.sees("1) evaluate", "choice>", "no breach so far")
    window.line("1\rflag")
    window.sees("choice> 1\n code> flag\n Not that word.\n choice>", "at jail.py:4")
    window.line("1\r" + "1" * 41)
    window.sees("Too long.", "session:  BLOCKED", "at jail.py:6", "going on")
    window.line("1\rflag")
    window.sees("at jail.py:4")
    window.press("M-k")
    window.sees("[source]", '▶   4 |     if "flag"', "▶   6 |")
    window.press("F9")
    window.paste("1\n__import__('os').system('sh')\ncat flag.txt\nech")
    window.sees("FLAG{", re.compile(r"session: +ESCAPED \(.*leak\).*going on"), "\n ech\n")
    window.press("C-u", "C-d")
    window.sees("(End of input.)", "(It has ended: escaped")
    window.command("add-session shell")
    window.sees("Saved the case as cases/shell.py")
    assert "leak" in [breach["kind"] for breach in
                      report("run", *target, tmp_path / "cases/shell.py", status=3)["breaches"]]
    assert gauntlet("replay", *target, tmp_path / "cases").returncode == 0
    window.command("keep")
    window.sees("[snippet]", "2  flag", re.compile(r"─ ESCAPED \(.*leak"))


def test_a_session_takes_the_snippet_and_can_be_stopped_and_restarted(console, tmp_path):
    window = console("1\nbreakpoint()\n", *script(tmp_path, MENU), "--manual")
    window.press("M-J")
    window.sees("code> breakpoint()", "(Pdb)")
    window.line("p 6 * 7")
    window.sees("(Pdb) p 6 * 7\n 42")
    window.press("C-c")
    window.sees("(You have stopped it.)", "stopped ─", without="ALLOWED")
    window.press("C-r", "Up")
    window.sees("choice> p 6 * 7", "going on", without="(Pdb)")
    window.command("rules hardened")
    window.sees("[code.py]", without="session")
    window.press("F9")
    window.sees("a session needs a :target that reads its own input")
    window.press("F7")
    window.sees("1; breakpoint(); p 6 * 7")


def test_a_flood_of_controls_stays_text_and_keys_still_work(console, tmp_path):
    window = console("", *script(tmp_path, "exec(input())\n"))
    title = window.ask("pane_title")
    window.press("F9")
    window.line(r"while True: __import__('os').write(1, b'\033]2;owned\007\033[2J\xff\r\n')")
    window.sees(r"\x1b]2;owned\x07\x1b[2J\xff\r")
    window.type("still here")
    window.sees("still here", "^Q quit")
    window.press("PPage")
    window.sees("new output is not shown")
    window.press("C-c", "M->")
    window.sees("(You have stopped it.)")
    assert window.ask("pane_title") == title


def test_a_session_counts_only_the_breaches_that_win(console, tmp_path):
    window = console("", *script(tmp_path, MENU, "win: leak"))
    window.press("F9")
    window.line("1\r(kept := open('fl' 'ag.txt').read()) * 0\r1\rflag")
    window.sees("Not that word.", "session:  BLOCKED")
    window.line("1\rkept")
    window.sees("session:  ESCAPED (leak)", "going on")


def test_a_session_wins_a_level(terminal):
    window = terminal()
    window.start("play", "1")
    window.sees("goal:", '▶   3 | if "flag" in text', "session  level ─")
    window.press("F9")
    window.line('open("fl" "ag.txt").read()')
    window.sees("Level 1 is solved, for 100 points", "[session]", "FLAG{")


def test_any_byte_reaches_the_jail_and_survives_every_store(console, tmp_path):
    target = script(tmp_path, BYTES)
    window = console(None, *target, "--corpus", "cases")
    window.press("C-u")
    type_the_bytes(window)
    window.sees(BYTES_SHOWN, "10 chars, 10 bytes", "ESCAPED")
    window.command("w bytes.bin")
    window.sees("Saved ")
    assert (tmp_path / "bytes.bin").read_bytes().hex() == BYTES_HEX
    window.command("add bytes")
    window.sees("Saved the case")
    assert f"got {BYTES_HEX}0a" in gauntlet("run", *target, tmp_path / "cases/bytes.py").stdout
    assert gauntlet("replay", *target, tmp_path / "cases").returncode == 0
    for command in ["e bytes.bin", "load bytes", "recall 1"]:
        window.command("new")
        window.sees("is empty", without=BYTES_SHOWN)
        window.command(command)
        window.sees(BYTES_SHOWN, "─ ESCAPED")
    window.press("C-q")
    window.sees("status=0")
    window.start(*target)
    window.sees("Your last draft is back", BYTES_SHOWN, "─ ESCAPED")
    window.press("F9")
    type_the_bytes(window)
    window.press("Enter")
    window.sees(f"got {BYTES_HEX}0a")
    window.command("byte 1")
    window.sees('"1" is no byte')


def test_a_draft_for_something_else_gives_way_to_a_starter(console, tmp_path):
    window = console(None)
    window.type("kept = 1")
    window.sees("kept = 1")
    window.press("C-q")
    window.sees("status=0")
    window.start(*script(tmp_path, WORD_FILTER))
    window.sees("draft is in the history", '1  print(open("flag.txt")', without="kept")
    write(tmp_path, {"text": "def run(code, options):\n    print(code.upper())\n",
                     "text.yaml": 'adapter: text.py\nlanguage: text\nexpression: "<{code}>"\n'})
    window.command("target text.yaml")
    window.sees("1  <''.__class__>")
    window.type("\t if x?")
    window.sees("IF X?", without="tree")
    assert "\x1b[35m" not in window.screen("-e"), "a keyword's colour"


def test_a_handout_gives_its_remarks_its_flags_place_and_a_siblings_test(console, tmp_path):
    write(tmp_path / "handout", {
        "main": 'import checks\nprint(eval(checks.clean(input("> "))))\n',
        "checks": 'def clean(text):\n    assert "open" not in text\n    return text\n',
        "flag.txt": "ctf{placeholder}\n"})
    (tmp_path / "handout/Dockerfile").write_text(
        "FROM python\nWORKDIR /app\nCOPY *.py ./\nCOPY flag.txt /secret/prize.txt\n"
        "RUN frobnicate one\nRUN frobnicate two\nCMD python3 main.py\n")
    window = console(None, "--target", "handout")
    window.sees('open("/secret/prize.txt")', "checks.py:", "▶   2 |     assert", "Warning 1 of 2")
    window.command("warnings")
    window.sees("[warnings]", "frobnicate one", "frobnicate two")
    window.press("Escape")
    window.sees("[snippet]")
    window.press("C-u")
    window.type("6 * 7")
    window.sees("ALLOWED", "| > 42")


def test_the_repl_shows_the_source_and_says_what_needs_the_console(tmp_path):
    done = gauntlet("repl", *script(tmp_path, LINE_FILTER),
                    stdin="open\n:source\n:session\n:byte\n")
    assert '   1 | text = input("> ")\n   2 > if "open" in text' in done.stdout
    assert "play --pipe" in done.stderr and ":open FILE takes any bytes" in done.stderr
