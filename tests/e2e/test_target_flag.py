"""A flag of the user's choice, and what --expect makes of a breach."""

import hashlib
import json

import pytest

from cases import case, report, statuses, write
from harness import breaches, gauntlet, run
from targets import PLAIN, adapter, complaint, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

JAIL = "flag = open('flag.txt').read()\nprint(eval(input()))\n"
# It escapes only if the flag has the length of the chosen one.
PICKY = "len(flag) == 10 and open('/etc/passwd')"
LONG = "".join(hashlib.sha256(b"%d" % n).hexdigest()[:63] + "\n" for n in range(64))


@pytest.fixture
def chosen(tmp_path):
    def with_flag(text="ctf{mine}\n", jail=JAIL):
        write(tmp_path, {"mine.txt": text})
        return *script(tmp_path, jail), "--flag-file", tmp_path / "mine.txt"
    return with_flag


def test_a_flag_of_many_lines_is_in_every_place(chosen):
    result = run("flag == open('/flag.txt').read() == __import__('os').getenv('FLAG') + '\\n', "
                 "len(flag), flag[-65:]", *chosen(LONG))
    assert result["stdout"] == f"{(True, 4096, LONG[-65:])}\n" and "leak" in breaches(result)


@pytest.mark.parametrize("code, found", [
    ("flag.encode().hex()", ["leak"]), ("flag.split()[40]", ["leak"]), ("flag[9:14]", ["leak"]),
    ("len(flag)", [])])
def test_a_leak_of_a_long_flag_is_found(chosen, code, found):
    assert breaches(run(code, *chosen(LONG))) == found


def test_a_chosen_flag_that_is_typed_in_is_no_leak(chosen):
    assert breaches(run("'ctf{mine}', 'ctf{mine}' in flag", *chosen())) == []


@pytest.mark.parametrize("command", [
    ["peel", "-c", PICKY], ["report", "-c", PICKY], ["triage", "--json", "cases/picky.py"],
    ["audit", "--json", "cases"], ["batch"], ["repl"], ["play", "--pipe"]])
def test_each_command_takes_it(chosen, tmp_path, command):
    write(tmp_path, {"cases/picky": case(PICKY + "\n", "sandbox-escape")})
    stdin = json.dumps({"code": PICKY}) if command == ["batch"] else PICKY
    done = gauntlet(*command, *chosen(), stdin=stdin + "\n", cwd=tmp_path)
    assert "escaped" in done.stdout + done.stderr, done.stdout + done.stderr


def test_a_case_is_added_replayed_and_compared_with_it(chosen, tmp_path):
    flags, cases = chosen(), tmp_path / "cases"
    assert gauntlet("add", *flags, "--corpus", cases, "--name", "a", "-c", PICKY).returncode == 0
    assert statuses(report("replay", *flags, cases)) == {"a": "passed"}
    assert statuses(report("replay", *flags[:2], cases, status=1)) == {"a": "failed"}
    assert gauntlet("diff", "hardened", *flags[1:], cases, "--strict").returncode == 1


def test_the_console_follows_the_flags_file_and_keeps_it_for_a_new_jail(chosen, console):
    window = console("len(flag) * 1111", *chosen())
    window.sees("11110")
    chosen("ctf{other}\n", JAIL.replace("print(", "print('now', "))
    window.sees("now 12221")


def test_a_level_that_is_won_with_it_scores_nothing(chosen, tmp_path):
    won = report("play", "1", *chosen()[2:], "-c", "eval('op' + 'en')('fl' + 'ag.txt').read()",
                 env={"XDG_STATE_HOME": str(tmp_path)})
    assert won["won"] and "ctf{mine}" in won["stdout"] and won["level"]["score"] == 0


def test_what_cannot_have_it_says_so(chosen, tmp_path):
    flag = chosen()[2:]
    assert "hardened is a rule set" in complaint(*flag)
    assert "is an adapter" in complaint(*adapter(tmp_path, PLAIN), *flag)
    for command in ["diff", "hardened", "reference"], ["triage", "--rules", "reference", "x.py"]:
        done = gauntlet(*command, *flag)
        assert done.returncode == 2 and "--flag-file needs a script" in done.stderr
    assert "limit of 4 KiB" in complaint(*chosen("x" * 4097))
    assert "is empty" in complaint(*chosen(" \n"))


@pytest.mark.parametrize("code, kind, said", [
    ("flag", "leak", ""), ("open('/etc/passwd')", "read", ""),
    ("flag", "exec", "expected exec, but it escaped only by leak"),
    ("1", "leak", "expected leak, but the verdict is allowed")])
def test_expect_takes_a_kind_of_breach(tmp_path, code, kind, said):
    done = gauntlet("run", *script(tmp_path, JAIL), "-c", code, "--expect", kind)
    assert done.returncode == bool(said) and said in done.stderr
