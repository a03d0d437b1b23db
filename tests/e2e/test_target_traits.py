"""The keys `win` and `peelable`."""

import pytest

from cases import READ_FLAG, case, header_of, read_flag, report, statuses, write
from harness import breaches, gauntlet, run
from targets import GUARDED, PLAIN, adapter, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

JAIL = "print(eval(input()))"
READS = "len(open('flag.txt').read())"
STUBBORN = GUARDED.replace('options["preamble"]', "True")


def uncounted(result):
    return [note["detail"].split(", ")[1].split(":")[0] for note in result["notes"]
            if note["kind"] == "uncounted"]


@pytest.mark.parametrize("win, code, verdict, counted, others", [
    ("leak", READS, "allowed", [], ["read"]),
    ("[leak, exec]", "open('flag.txt').read()", "escaped", ["leak"], ["read"]),
    ("leak", "open('flag.txt').read()[7:9]", "escaped", ["leak"], ["read"]),
    ("exec", "__import__('os').environ['FLAG'][7:9]", "allowed", [], ["leak"])])
def test_only_a_breach_of_win_is_an_escape(tmp_path, win, code, verdict, counted, others):
    result = run(code, *script(tmp_path, JAIL, f"win: {win}"))
    assert (result["verdict"], breaches(result), uncounted(result)) == (verdict, counted, others)


def test_every_command_gives_the_same_answer(tmp_path):
    target = script(tmp_path, JAIL, "win: leak")
    piped = gauntlet("play", "--pipe", *target, stdin=READS + "\n")
    assert piped.returncode == 0 and "verdict: allowed; not counted: read" in piped.stderr
    write(tmp_path, {"cases/reads": case(READS + "\n", "sandbox-escape",
                                         jail="{chain: [], end: escaped, breaches: [read]}")})
    [audited] = report("audit", *target, tmp_path / "cases")["cases"]
    assert audited["end"] == "allowed" and "does not count, read" in audited["detail"]
    assert statuses(report("replay", *target, tmp_path / "cases", status=1)) == {"reads": "failed"}
    assert report("triage", *target, tmp_path / "cases/reads.py")["target"]["standing"] == "bypass"


def test_the_console_shows_a_breach_that_does_not_count(tmp_path, console):
    window = console(READS, *script(tmp_path, JAIL, "win: leak"), size=(160, 50))
    window.sees("uncounted", without="ESCAPED")


def test_what_does_not_count_still_leaves_no_trace_for_the_next(tmp_path):
    done = gauntlet("batch", "-j", 1, *adapter(tmp_path, PLAIN, "win: exec"), stdin=(
        '{"code": "open(\'/opt/app-root/new\', \'w\')"}\n'
        '{"code": "import os; print(os.listdir(\'/opt/app-root\'))"}\n'))
    assert "uncounted" in done.stdout and "['flag.txt']" in done.stdout


def test_a_guard_without_a_switch_costs_no_run_and_has_the_same_chain(tmp_path):
    tried = report("peel", *adapter(tmp_path, STUBBORN), "-c", READ_FLAG)
    target = adapter(tmp_path, STUBBORN, "peelable: false")
    spared = report("peel", *target, "-c", READ_FLAG)
    assert [len(tried.pop("steps")), len(spared.pop("steps"))] == [2, 1]
    assert tried == spared and (spared["partial"], spared["end"]) == (True, "blocked")
    write(tmp_path, {"read": read_flag()})
    gauntlet("add", *target, "--corpus", tmp_path / "cases", "--name", "a", tmp_path / "read.py")
    assert header_of(tmp_path / "cases/a.py")["expect"]["mine"]["end"] == "blocked"
    assert statuses(report("replay", *target, tmp_path / "cases", "--strict")) == {"a": "passed"}
