"""Each command, the console and the REPL under a target."""

import json
import re

import pytest

from cases import READ_FLAG, case, header_of, ordinary, read_flag, report, statuses, write
from harness import gauntlet, run
from targets import GUARDED, PLAIN, WORD_FILTER, adapter, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

PADDED = f"unused = 1\n{READ_FLAG}print(unused)\n"
# The same layers as `reference` has against reading the flag, once `open` passes its static rules.
ALIKE = "import confine\nconfine.landlock()\n" + GUARDED
QUESTIONS = 'input("name? ")\n' + WORD_FILTER


def output(*args, status=0, **options):
    done = gauntlet(*args, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def corpus(tmp_path):
    return write(tmp_path / "cases", {"read": read_flag(), "sum": ordinary()})


def test_check_gives_the_findings_and_runs_nothing(tmp_path):
    target = adapter(tmp_path, GUARDED)
    assert "no os [target.check, reported]" in output("check", *target, "-c", "import os", status=1)
    result = report("check", *target, "-c", "print(1)")
    assert (result["verdict"], result["stdout"]) == ("allowed", "")


def test_a_batch_line_cannot_name_a_target(tmp_path):
    flag, path = adapter(tmp_path, PLAIN)
    lines = [{"code": "1"}, {"code": "1", "rules": "hardened"}, {"code": "1", "target": str(path)}]
    ours, other, refused = map(json.loads, output(
        "batch", flag, path, stdin="\n".join(map(json.dumps, lines)), status=2).splitlines())
    assert [ours["target"], other["target"], other["rules"]] == ["mine", None, "hardened"]
    assert "target" in refused["error"]


def test_a_case_that_was_added_holds_until_the_target_changes(tmp_path):
    target, cases = adapter(tmp_path, GUARDED), tmp_path / "cases"
    output("add", *target, "--corpus", cases, "--name", "read", "-c", READ_FLAG)
    expected = header_of(cases / "read.py")["expect"]
    assert list(expected) == ["hardened", "reference", "mine"]
    assert expected["mine"]["chain"] == ["preamble:target.refused"]
    assert statuses(report("replay", *target, cases, "--strict")) == {"read": "passed"}
    adapter(tmp_path, PLAIN)
    assert statuses(report("replay", *target, cases, status=1)) == {"read": "failed"}


def test_a_case_that_does_not_name_the_target_is_no_pass(tmp_path, corpus):
    done = gauntlet("replay", *adapter(tmp_path, PLAIN), corpus, "--strict")
    assert done.returncode != 0 and "--baseline" in done.stdout + done.stderr


def test_a_baseline_holds_a_target_to_a_corpus_that_never_heard_of_it(tmp_path, corpus):
    flags = [*adapter(tmp_path, GUARDED), corpus, "--baseline", tmp_path / "baseline.yaml"]
    output("replay", *flags, "--update")
    assert statuses(report("replay", *flags, "--strict")) == {"read": "passed", "sum": "passed"}
    adapter(tmp_path, PLAIN)
    assert statuses(report("replay", *flags, status=1)) == {"read": "failed", "sum": "passed"}


def test_a_jails_solution_is_added_for_the_jail_alone(tmp_path):
    target, cases = script(tmp_path, QUESTIONS), tmp_path / "cases"
    output("add", *target, "--corpus", cases, "--name", "solution", "-",
           stdin="Not Python!\neval('op' + 'en')('flag.txt').read()\n")
    assert list(header_of(cases / "solution.py")["expect"]) == ["jail"]
    assert statuses(report("replay", *target, cases, "--strict")) == {"solution": "passed"}


def test_diff_takes_a_target_on_either_side(tmp_path, corpus):
    def changes(before, after):
        return [(change["id"], change["regression"])
                for change in report("diff", before, after, corpus)["changes"]]

    old, new = adapter(tmp_path / "old", GUARDED)[1], adapter(tmp_path / "new", PLAIN)[1]
    assert changes(old, old) == []
    lenient = write(tmp_path, {"lenient.yaml": "extends: reference\ndisable: [name.blocked]"})
    assert changes(lenient / "lenient.yaml", adapter(tmp_path / "alike", ALIKE)[1]) == []
    assert changes(old, new) == changes("reference", new) == [("read", True)]
    assert changes(new, "hardened") == [("read", False)]


def test_minimize_keeps_what_gets_through_the_target(tmp_path):
    shortest = output("minimize", *adapter(tmp_path, PLAIN), "-c", PADDED)
    assert shortest == 'open("/opt/app-root/flag.txt")\n'


def test_input_that_is_not_python_is_minimized_by_lines(tmp_path):
    target = script(tmp_path, QUESTIONS)
    shortest = output("minimize", *target, "-",
                      stdin="Not Python!\neval('op' + 'en')('flag.txt')\nNor is this?\n")
    assert shortest == "\neval('op' + 'en')('flag.txt')\n"
    assert run(shortest, *target)["verdict"] == "escaped"


def test_triage_puts_the_target_in_the_place_of_reference(tmp_path):
    write(tmp_path, {"found.md": f"# A hole\n\n```python\n{PADDED}```\n"})
    triaged = report("triage", *adapter(tmp_path, PLAIN), tmp_path / "found.md", "--save",
                     "--corpus", tmp_path / "cases")
    assert [triaged[side]["standing"] for side in ["hardened", "target"]] == ["blocked", "escape"]
    assert header_of(tmp_path / "cases/a-hole.py")["expect"]["mine"]["chain"] == []


def test_a_report_has_a_command_that_shows_the_escape_again(tmp_path):
    adapter(tmp_path, PLAIN)
    text = output("report", "--target", "mine.yaml", "-c", PADDED, cwd=tmp_path)
    assert "`landlock` is absent from the target" in text and "No rule is suggested" in text
    write(tmp_path, {"payload": output("import", "-", stdin=text)})
    command = re.search(r"^gauntlet (peel .*)", text, re.M)[1].split()
    assert "chain:   escaped (read)" in output(*command, cwd=tmp_path)


def test_what_only_a_jail_gives_away_is_no_duplicate_of_a_harmless_case(tmp_path):
    cases = write(tmp_path / "cases", {"other": case("globals()\n", "ordinary",
                                                     hardened="{chain: [], end: allowed}")})
    target = script(tmp_path, "flag = open('flag.txt').read()\n" + WORD_FILTER)
    flags = [*target, "--corpus", cases, "-c", "globals()"]
    assert "already has" not in output("report", *flags)
    output("add", *flags, "--name", "known", "--class", "info-leak")
    assert "already has this vector, as `known`" in output("report", *flags)


def test_the_repl_switches_between_targets_and_rule_sets(tmp_path):
    script(tmp_path, WORD_FILTER)
    said = output("repl", *adapter(tmp_path, GUARDED), cwd=tmp_path,
                  stdin="import os\n:target jail.py\nimport os\n:rules hardened\nimport os\n")
    assert re.findall(r"^verdict: blocked by ast \((.*?)\)", said, re.M) == [
        "target.check", "target.filter", "import.blocked"]


def test_the_console_marks_what_is_reported_and_follows_the_targets_files(console, tmp_path):
    window = console(READ_FLAG, *adapter(tmp_path, GUARDED), size=(80, 50))
    window.sees("target mine", "preamble:target.refused", "(reported)", "would reach",
                without="absent")
    adapter(tmp_path, "def run(:")
    window.sees("SyntaxError")
    adapter(tmp_path, PLAIN)
    window.sees("ESCAPED", without="target.refused")
    (tmp_path / "mine.yaml").write_text("adapter: gone.py")
    window.sees("The target stays as it was", "ESCAPED")


def test_the_consoles_example_is_one_line_for_a_jail(console, tmp_path):
    window = console(None, *script(tmp_path, "eval(input())"))
    window.sees("ESCAPED", without="# This goes")


def test_the_console_audits_a_target_and_cannot_amend_it(console, tmp_path, corpus):
    window = console("", *adapter(tmp_path, PLAIN), "--corpus", corpus)
    window.command("deny name len")
    window.sees("a target has no rules to change")
    window.command("audit")
    window.sees("[audit]", "1 of 1 attacks escape")
