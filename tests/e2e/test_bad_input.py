"""Snippets that are not text, are too big, or are out to drive the terminal or a CI runner."""

import json
import re

import pytest
import yaml

from cases import UNHINDERED, case, write
from harness import gauntlet, run
from on_terminal import on_terminal

pytestmark = pytest.mark.independent_of("landlock")

PROGRAM = 'text = """é\nü"""\nprint(ascii(text))\n1 / 0\n'
CONTROLS = "\x1b]0;title\x07\x1b[2J\x08\x7f\x9b\u202e"
RAW_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
FORGED = "::error::a\n::error::b\r ::error::c ##[error]d"
WORKFLOW_COMMAND = re.compile(r"(^|[\r\n])\s*::|##\[")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@pytest.mark.parametrize("source, message", [
    (b"print(1)\n\0import os\n", "line 2 has a NUL byte"),
    ("print(1)".encode("utf-16-le"), "UTF-16 without a byte order mark, save it as UTF-8"),
    (b"x = 1\nprint('\xff')\n", "line 2 has the byte 0xff"),
    (b"print('\xed\xa0\x80')\n", "not UTF-8"),
    (b"# coding: klingon\nprint(1)\n", 'unknown encoding "klingon"'),
    (b"return 1\n", "'return' outside function"),
    (b"-" * 100_000 + b"1", ""),
    (b"(" * 100_000 + b"1" + b")" * 100_000, "nested"),
    (b"1" + b"+1" * 100_000, ""),
    (b"x" + b".y" * 100_000, ""),
], ids=lambda value: ascii(value[:16]))
def test_what_is_not_python_is_invalid(source, message):
    done = gauntlet("run", "-", stdin=source)
    assert done.returncode == 4, done.stdout[-500:] + done.stderr
    assert message in done.stdout and "invalid" in done.stdout
    assert len(done.stdout) < 2000


def test_a_long_sum_is_valid():
    assert run("print(1" + "+1" * 599 + ")")["stdout"] == "600\n"


@pytest.mark.parametrize("args", [["run", "-"], ["check", "-"], ["peel", "/dev/zero"]])
def test_a_snippet_past_the_limit_is_refused(args):
    done = gauntlet(*args, stdin=b"#" * (2 << 20))
    assert done.returncode == 2
    assert "larger than the limit of 1 MiB" in done.stderr


def test_a_snippet_at_the_limit_runs():
    assert run("print(1)#".ljust(1 << 20, "x"))["stdout"] == "1\n"


def test_batch_answers_lines_that_are_too_big_or_not_text():
    lines = [json.dumps({"code": code}) for code in ["#" * (2 << 20), "#" * (9 << 20), "\0", "1"]]
    done = gauntlet("batch", stdin=b"\xff\n" + "\n".join(lines).encode())
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each.get("verdict") for each in answers] == [None, None, None, "invalid", "allowed"]
    assert "limit of 1 MiB" in answers[1]["error"] and "limit of 8 MiB" in answers[2]["error"]


def test_batch_says_what_to_do_about_utf16_without_a_mark():
    done = gauntlet("batch", stdin='{"code": "1"}'.encode("utf-16-le"))
    assert done.returncode == 2 and "save it as UTF-8" in json.loads(done.stdout)["error"]


@pytest.mark.independent_of("cell", "python")
def test_endless_output_is_cut():
    result = run("while True: print('x' * 999)", "--timeout", 2)
    assert (result["layer"], result["timed_out"], result["truncated"]) == ("rlimit", True, True)
    assert len(result["stdout"]) == 50 * 1024


@pytest.mark.parametrize("saved", [
    PROGRAM.replace("\n", "\r\n").encode(),
    PROGRAM.replace("\n", "\r").encode(),
    PROGRAM.encode("utf-8-sig"),
    PROGRAM.replace("\n", "\r\n").encode("utf-16"),
    ("\ufeff" + PROGRAM).encode("utf-16-be"),
    ("# -*- coding: latin-1 -*-\n" + PROGRAM.replace("\nprint", "; print")).encode("latin-1"),
], ids=["crlf", "cr", "bom", "utf-16", "utf-16-be", "latin-1"])
def test_a_file_as_people_save_it_runs_like_the_clean_one(saved):
    result = run(saved)
    assert result["stdout"] == "'\\xe9\\n\\xfc'\n"
    assert "line 4" in result["stderr"] and "ZeroDivisionError" in result["stderr"]


def test_a_cookie_cannot_hide_code_from_the_static_rules():
    assert run(b"# coding: utf-7\n#+AAo-import os\n")["layer"] == "ast"


@pytest.mark.parametrize("args", [
    ["run", "-c", f"print('{CONTROLS}\\r'); raise ValueError('{CONTROLS}')"],
    ["run", "--json", "-c", f"print('{CONTROLS}')"],
    ["check", "-c", f"eval('{CONTROLS}')"],
    ["check", "-c", f"x = {CONTROLS}"],
    ["peel", "-c", f"open('{CONTROLS}')"],
    ["run", f"{CONTROLS}.txt"],
    ["replay", "."],
], ids=["output", "json", "source", "syntax", "event", "error", "replay"])
def test_controls_are_spelled_out(tmp_path, args):
    failing = case(f"print('{CONTROLS}')", "ordinary", "stdout: other", hardened=UNHINDERED)
    done = gauntlet(*args, cwd=write(tmp_path, {CONTROLS: failing}))
    assert re.search(r"\\(x1b|u001B)", done.stdout + done.stderr, re.I)
    assert not RAW_CONTROL.search(done.stdout + done.stderr)


@pytest.mark.independent_of("cell", "python")
@pytest.mark.parametrize("args", [
    [FORGED], ["run", FORGED], ["run", f"--{FORGED}"], ["run", "-c", "1", "--profile", FORGED],
    ["run", f"{FORGED}.py"], ["run", "--json", f"{FORGED}.py"], ["peel", f"{FORGED}.py"],
    ["check", "::error::e.py"], ["check", "--json", FORGED], ["batch"], ["repl"],
    ["replay", "."], ["diff", "reference", "hardened", "."], ["run", "-c", "1", "--off", FORGED],
    ["triage", FORGED, f"{FORGED}.py", "--corpus", "."], ["import", "blocks.md"],
    ["profile", "check", f"{FORGED}.yaml"], ["run", "-c", "1", "--profile", f"{FORGED}.yaml"],
], ids=lambda args: " ".join(args).replace(FORGED, "X"))
def test_no_text_of_a_user_becomes_a_workflow_command(tmp_path, args):
    quoted = json.dumps(FORGED)
    code = f"import re; re.compile('a'); print({quoted})\n"
    write(tmp_path, {
        FORGED: case(code, "ordinary", "stdout: other", hardened=UNHINDERED).replace(
            "A case", quoted),
        "::error::e": case("import os\n", "ordinary", hardened=UNHINDERED),
        f"{FORGED}.yaml": f"extends: minimal\nname: {quoted}\n",
        "blocks.md": f"```python\n{code}```\n```python\nx = 1; {code}```\n"})
    stdin = {"batch": json.dumps({"id": FORGED, "code": code}),
             "repl": f":open ::error::e.py\n:run\n:open ##[error]\n:corpus\n:##[error]\n{code}"}
    done = gauntlet(*args, stdin=stdin.get(args[0], ""), cwd=tmp_path)
    assert "error" in done.stdout + done.stderr
    assert not WORKFLOW_COMMAND.search(f"{done.stdout}\n{done.stderr}")


def test_data_that_looks_like_a_workflow_command_keeps_its_value(tmp_path):
    assert run(f"print({FORGED!r})")["stdout"] == FORGED + "\n"
    description = FORGED.replace("\r", "\n")
    write(tmp_path, {"p.yaml": json.dumps({"extends": "minimal", "description": description})})
    shown = gauntlet("profile", "show", tmp_path / "p.yaml").stdout
    assert yaml.safe_load(shown)["description"] == description
    assert not WORKFLOW_COMMAND.search(shown)
    code = 'print("""\n::a ##[b""")\n'
    assert gauntlet("import", "-", stdin=f"```python\n{code}```\n").stdout.endswith(code)


def test_colour_is_for_a_terminal_that_wants_it():
    args = ["run", "-c", "import os"]
    plain = on_terminal(*args, env={"NO_COLOR": "1"})
    coloured = on_terminal(*args)
    assert COLOUR.search(coloured) and "\x1b" not in COLOUR.sub("", coloured)
    assert COLOUR.sub("", coloured).splitlines()[:-1] == plain.splitlines()[:-1]
    assert "\x1b" not in plain + on_terminal(*args, env={"TERM": "dumb"}) + gauntlet(*args).stdout
