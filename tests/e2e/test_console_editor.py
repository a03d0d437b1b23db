"""Editing, pasting, opening and saving in the console."""

import pytest

from harness import wait_until

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

PROGRAM = 'def f(x):\n\tif x:\n\t\treturn "日本"\n\nclass A:\n    pass\nprint(f(1))\n'


def saved(window, tmp_path):
    window.press("C-x", "C-s")
    window.sees("Saved ")
    return (tmp_path / "code.py").read_bytes().decode()


def test_typed_code_is_indented(console, tmp_path):
    window = console("")
    window.type("def f():\rfor n in (1, 2):\rprint(n)\r\x7freturn 3\rf()")
    assert saved(window, tmp_path) == (
        "def f():\n    for n in (1, 2):\n        print(n)\n    return 3\nf()")


def test_emacs_and_arrow_keys_edit_and_undo_takes_it_back(console, tmp_path):
    window = console("one two\n日本 three\n")
    window.press("C-e", "M-b", "C-k", "Down", "End", "Space", "C-y", "Home", "Right", "DC", "C-p",
                 "C-a", "C-d")
    assert saved(window, tmp_path) == "ne \n日 three two\n"
    window.press(*["C-_"] * 6)
    window.sees("1  one two\n", "2  日本 three\n", "nothing to undo")
    window.press("M-_")
    window.sees("1  one\n")


def test_a_selection_is_indented_commented_and_cut(console, tmp_path):
    window = console("a\nb\nc\n")
    window.press("C-Space", "Down", "Down", "Tab", "M-\\;", "C-w", "C-End", "C-y")
    assert saved(window, tmp_path) == "\nc\n    # a\n    # b"


@pytest.mark.parametrize("marked", [True, False])
def test_a_paste_keeps_its_indentation_and_is_one_step(console, tmp_path, marked):
    window = console("")
    window.paste(PROGRAM, marked)
    window.sees("ALLOWED", "| 日本")
    assert saved(window, tmp_path) == PROGRAM
    window.press("C-_")
    window.sees("Type or paste Python")


def test_a_paste_past_the_limit_is_refused_and_none_of_it_is_taken_for_keys(console, tmp_path):
    window = console("x = 1\n")
    window.paste("y = 2 \x11\n" * 300_000)
    window.sees("past its limit of 1 MiB")
    assert saved(window, tmp_path) == "x = 1\n"


def test_it_scrolls_and_wraps_long_lines(console):
    window = console("first = 1\n" + "pass\n" * 200 + "last = '" + "日" * 200 + "' + 'end'")
    window.press("M->")
    screen = window.sees("202  last = '日", "↪  日", "日' + 'end'", without="first")
    assert screen.count("日") == 200
    window.press("C-a", "Down")
    window.sees("─ 202:41 ─")
    window.press("C-s")
    window.line("first")
    window.sees("1  first = 1", "─ 1:1 ─")


def test_unknown_keys_type_nothing(console, tmp_path):
    window = console("")
    window.type("a\x1b[24;7~\x1b[<0;1;1Mb")
    assert saved(window, tmp_path) == "ab"


@pytest.mark.parametrize("before, after", [
    ("print('é')\r\n".encode(), "print('é')\r\n#"),
    ("print('é')\n".encode("utf-8-sig"), "print('é')\n#"),
    ("print('é')\n".encode("utf-16"), "print('é')\n#"),
    ("# coding: latin-1\nprint('é')\n".encode("latin-1"), "# coding: utf-8\nprint('é')\n#"),
])
def test_a_file_means_the_same_after_a_save(console, tmp_path, before, after):
    window = console(before)
    window.sees("| é")
    window.press("M->", "#")
    assert saved(window, tmp_path) == after


def test_saving_overwrites_nothing_unseen(console, tmp_path):
    window = console("mine = 1\n")
    (tmp_path / "code.py").write_text("theirs = 1\n")
    (tmp_path / "other one.py").write_text("other = 1\n")
    window.press("C-x", "C-s")
    window.sees("has changed on disk")
    window.command("save oth\t")
    window.sees("other one.py exists")
    assert (tmp_path / "other one.py").read_text() == "other = 1\n"
    window.command("save!")
    wait_until(lambda: (tmp_path / "code.py").read_text() == "mine = 1\n", "the save")


def test_opening_a_file_keeps_unsaved_text_in_the_history(console, tmp_path):
    (tmp_path / "binary.py").write_bytes(b"x = 1\n\0")
    (tmp_path / "good.py").write_text("print('good')\n")
    window = console("")
    window.type("unsaved = (")
    window.command("open binary.py")
    window.sees("line 2 has a NUL byte", "1  unsaved = (")
    window.press("C-x", "C-f")
    window.line("good.py")
    window.sees("[good.py]", "| good")
    window.press("F7")
    window.sees("[history]", "unsaved = (")


@pytest.mark.parametrize("editor, outcome", [
    ("sed -i s/old/new/", "| new"),
    ("kill -INT $PPID; kill -QUIT $PPID; sed -i s/old/new/", "| new"),
    ("false", "false failed, so the snippet is unchanged"),
    ("no-such-editor", "set EDITOR"),
])
def test_a_key_opens_the_users_editor(console, editor, outcome):
    window = console("print('old')\n", env={"EDITOR": editor})
    window.press("C-x", "C-e")
    window.sees(outcome, "^Q quit")


@pytest.mark.parametrize("text", [
    "a = 1\rb = 2\nc = 3\r\n", "a = 1\rb = 2\r", "a = 1\r\nb = 2\r\n"])
def test_every_line_end_is_saved_as_it_was(console, tmp_path, text):
    window = console(text)
    window.sees(" 2  b = 2")
    window.type("z")
    assert saved(window, tmp_path) == "z" + text


def test_the_length_is_in_characters_and_bytes(console):
    window = console("'日本'\n")
    window.sees("4 chars, 8 bytes")
    window.press("Right", "C-Space", "Right")
    window.sees("1 char, 3 bytes")
