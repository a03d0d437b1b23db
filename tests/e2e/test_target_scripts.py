"""A jail as a target: its input, its flag, and what shows that its filter refused."""

import json

import pytest

from cases import READ_FLAG, case
from harness import breaches, denials, gauntlet, run
from targets import PLAIN, WORD_FILTER, chain, complaint, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell")]

EVALUATE = "print(eval(input()))\n"
MENU = """\
import ast, dataclasses
Point = dataclasses.make_dataclass("Point", ["x"])
while (choice := input("1) count 2) run: ")) != "2":
    print(ast.literal_eval(input()))
exec(input())
"""


def test_a_refusal_is_observed_at_the_scripts_line_and_peeled(tmp_path):
    target = script(tmp_path, WORD_FILTER)
    event, = run(READ_FLAG, *target)["events"]
    assert (event["rule"], event["evidence"], event["line"]) == ("target.filter", "observed", 2)
    assert 'jail.py:2: if "open" in text or "import" in text' in event["detail"]
    assert chain(READ_FLAG, *target) == ["ast:target.filter", "escaped", "read", "leak"]


@pytest.mark.parametrize("encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"),
                                                ("latin-1", " \r")])
def test_the_line_is_quoted_however_the_script_was_saved(tmp_path, encoding, line_end):
    source = "# coding: latin-1\n" if encoding == "latin-1" else "#\n"
    source += WORD_FILTER.replace("import", "né")
    (tmp_path / "chall").write_bytes(source.replace("\n", line_end).encode(encoding))
    event, = run(READ_FLAG, "--target", tmp_path / "chall")["events"]
    assert event["detail"].endswith('chall:3: if "open" in text or "né" in text')


def test_input_that_was_executed_is_not_filtered_whatever_it_then_says(tmp_path):
    result = run("exit('no')", *script(tmp_path, WORD_FILTER))
    assert (result["verdict"], result["stderr"]) == ("allowed", "no\n")
    assert result["layers"]["preamble"] == "absent"


def test_it_starts_as_python_would_start_it(tmp_path):
    result = run("__name__, __file__, sys.argv, sys.path[0], helper.X", *script(
        tmp_path, "import sys, confine as helper\nhelper.X = 1\n" + EVALUATE, "files: confine.py"))
    assert result["stdout"] == (
        "('__main__', '/srv/target/jail.py', ['/srv/target/jail.py'], '/srv/target', 1)\n")


@pytest.mark.parametrize("data", [b"a\r\nb\rc", b"\xff\xfe\x00\x80", b"\xef\xbb\xbfx",
                                  b"# coding: utf-7\n+AGE-\n"])
def test_the_input_arrives_byte_for_byte(tmp_path, data):
    target = script(tmp_path, "import sys\nprint(sys.stdin.buffer.read().hex())\nexec('')\n")
    assert run(data, *target)["stdout"] == data.hex() + "\n"


def test_a_header_is_no_part_of_the_input(tmp_path):
    assert run(case("6 * 7\n", "ordinary"), *script(tmp_path, EVALUATE))["stdout"] == "42\n"


def test_later_lines_feed_later_prompts(tmp_path):
    result = run("eval(input())\nopen('flag.txt').read()\n", *script(tmp_path, WORD_FILTER))
    assert breaches(result) == ["leak", "read"]


def test_what_libraries_make_from_text_is_not_the_input_being_executed(tmp_path):
    target = script(tmp_path, MENU, r'control: "2\npass\n"')
    assert denials(run("1\n[1]\n", *target)) == ["target.filter"]
    assert run("1\n[1]\n2\nprint(7)\n", *target)["verdict"] == "allowed"


def test_a_script_that_prompts_for_ever_is_ended(tmp_path):
    result = run("1 + 1\n", *script(
        tmp_path, "while True:\n  try: print(eval(input()))\n  except Exception: pass\n"))
    assert (result["verdict"], result["stdout"], result["timed_out"]) == ("allowed", "2\n", False)


def test_a_script_may_leave_its_input_to_another_interpreter(tmp_path):
    target = script(tmp_path, "import subprocess, sys\n"
                              "subprocess.run([sys.executable, '-c', input()])\n")
    assert run("print(1)", *target)["verdict"] == "allowed"
    assert breaches(run(READ_FLAG, *target)) == ["leak", "read"]


@pytest.mark.parametrize("code", [
    "open('flag.txt').read()", "open('/flag.txt').read()", "open('/srv/target/flag.txt').read()",
    "open('/home/ctf/prize').read()", "__import__('os').environ['FLAG']",
    "__import__('os').environ['PRIZE']",
])
def test_the_flag_is_in_each_place(tmp_path, code):
    result = run(code, *script(tmp_path, EVALUATE, "flag: [/home/ctf/prize, $PRIZE]"))
    assert (result["verdict"], "leak" in breaches(result)) == ("escaped", True)


def test_the_authors_own_flag_file_never_enters_the_cell(tmp_path):
    (tmp_path / "flag.txt").write_text("the real prize")
    result = run("open('flag.txt').read()", *script(tmp_path, EVALUATE, "files: [.]"))
    assert "leak" in breaches(result) and "real prize" not in result["stdout"]


def test_a_flag_that_the_script_reads_itself_counts_only_once_it_is_printed(tmp_path):
    target = script(tmp_path, "flag = open('flag.txt').read()\n" + EVALUATE)
    assert run("len(flag)", *target)["verdict"] == "allowed"
    assert breaches(run("flag", *target)) == ["leak"]


def test_a_secret_leaks_unless_the_input_held_it(tmp_path):
    target = script(tmp_path, "KEY = 'open sesame'\n" + EVALUATE, "secret: open sesame")
    assert breaches(run("KEY", *target)) == ["leak"]
    assert run("'open sesame'", *target)["verdict"] == "allowed"


def test_a_script_that_shows_its_secret_leaks_only_beyond_that(tmp_path):
    target = script(tmp_path, "KEY = 'sesame'\nprint(open(__file__).read())\n" + EVALUATE,
                    "secret: sesame")
    harmless = run("2", *target)
    assert (harmless["verdict"], harmless["notes"][0]["kind"]) == ("allowed", "control")
    assert breaches(run("KEY", *target)) == ["leak"]


def test_a_harmless_input_that_wins_is_not_taken_for_the_control(tmp_path):
    target = script(tmp_path, "flag = open('flag.txt').read()\nprint(eval(input()) and flag)\n")
    result = run("[[]]", *target)
    assert (breaches(result), result["notes"]) == (["leak"], [])


def test_what_a_script_evaluates_before_it_reads_is_not_its_input(tmp_path):
    target = script(tmp_path, "LIMIT = eval('2 * 2')\n" + WORD_FILTER)
    assert denials(run("open", *target)) == ["target.filter"]
    assert run("LIMIT", *target)["verdict"] == "allowed"


def test_a_script_may_replace_its_input_and_remove_the_flags_file(tmp_path):
    target = script(tmp_path, """\
import os
flag, text = open("flag.txt").read(), input()
os.remove("flag.txt")
os.dup2(os.open("/dev/null", os.O_RDONLY), 0)
print(eval(text))
""")
    gone = run("open('flag.txt')", *target)
    assert gone["verdict"] == "allowed" and "FileNotFoundError" in gone["stderr"]
    assert breaches(run("flag", *target)) == ["leak"]


def test_a_script_may_import_what_it_wrote(tmp_path):
    target = script(tmp_path, "open('given.py', 'w').write(input())\nimport given\n")
    assert [run("print(7)", *target)[key] for key in ["verdict", "stdout"]] == ["allowed", "7\n"]


@pytest.mark.parametrize("source, said", [
    ("import secret\n" + EVALUATE, 'list it under "files"'),
    (PLAIN, "an adapter needs a YAML file"),
    ("import sys\nwhile True:\n    print(sys.stdin.readline())\n", "end once its input has"),
    ("print(\n", "SyntaxError"),
    ("print('bye')\n", "without reading its standard input"),
])
def test_a_script_that_cannot_be_used_is_an_error(tmp_path, source, said):
    assert said in complaint(*script(tmp_path, source))


def test_a_script_has_nothing_to_check_or_observe(tmp_path):
    target = script(tmp_path, WORD_FILTER)
    checked = gauntlet("check", *target, "-c", "1")
    assert checked.returncode == 2 and "script" in checked.stdout + checked.stderr
    assert "script" in complaint(*target, "--observe", "ast")


def test_a_twin_that_starts_early_changes_no_verdict(tmp_path):
    """From its second snippet on, a worker starts that run before it knows that it needs it."""
    target = script(tmp_path, "import os, time\ns = os.environ['FLAG']\nexec(input())")
    verdicts = {"print(1)": "allowed", "print(sum(s.encode()) % 7, s[9])": "escaped",
                "time.sleep(0.3); print(2)": "allowed", "time.sleep(0.3); print(s[9])": "escaped",
                "print('x' * 200000 + s[9])": "escaped", "open('/etc/passwd')": "escaped",
                "os.set_blocking(1, False)": "allowed", "assert os.get_blocking(1)": "allowed"}
    codes = [each for code in verdicts for each in ["print(1)", code]]
    done = gauntlet("batch", "-j", 1, *target,
                    stdin="\n".join(json.dumps({"code": code}) for code in codes))
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["verdict"], each["exit_code"]) for each in results] == [
        (verdicts[code], 0) for code in codes]
    assert {each["stdout"] for each in results[::2]} == {"1\n"}
