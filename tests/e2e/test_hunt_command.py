"""The command `hunt`: its reports and statuses, and the way from a finding to a regression test."""

import json
import os
import pty
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cases import report
from harness import GAUNTLET, breaches, gauntlet, run
from targets import adapter, script

pytestmark = [pytest.mark.independent_of("landlock", "python"), pytest.mark.full_cell]

JAIL = """\
text = input("> ")
if "flag" in text:
    exit("no")
print(eval(text))
"""
FIXED = JAIL.replace('"flag" in text', 'set(text) - set("0123456789 *")')
FIRST = ("--first", "--budget", 600)


def junit(path):
    """Each test's name, with its element if it did not pass."""
    return {case.get("name"): [each.tag for each in case]
            for case in ElementTree.parse(path).iter("testcase")}


def test_a_finding_becomes_a_regression_test(tmp_path):
    target = script(tmp_path, JAIL)
    folder, xml = tmp_path / "new" / "findings", tmp_path / "hunt.xml"
    found = report("hunt", *target, *FIRST, "--save", folder, "--junit", xml, status=1)
    worst = found["findings"][0]
    assert found["tried"] > 0 and found["target"] == "jail" and worst["steps"]
    assert breaches(run(worst["code"], *target)) == sorted(worst["breaches"]) != []
    assert junit(xml) == {each["cause_id"]: ["failure"] for each in found["findings"]}
    saved = {path: path.read_bytes() for path in folder.iterdir()}
    assert sorted(map(str, saved)) == sorted(each["case"] for each in found["findings"])
    assert gauntlet("replay", *target, "--strict", folder).returncode == 0

    again = gauntlet("hunt", *target, *FIRST, "--save", folder)
    assert again.returncode == 1 and f"code:\n{worst['code'].rstrip()}\n" in again.stdout
    assert "has a case already" in again.stdout
    assert saved == {path: path.read_bytes() for path in folder.iterdir()}

    replay = ("replay", *target, "--baseline", tmp_path / "baseline.yaml", "--strict", folder)
    script(tmp_path, FIXED)
    assert "accepts 0 escapes" in gauntlet(*replay, "--update").stdout
    assert gauntlet(*replay).returncode == 0
    script(tmp_path, JAIL)
    came_back = gauntlet(*replay)
    assert came_back.returncode == 1 and "it now escapes" in came_back.stdout

    # A case that is now stopped does not stand for a finding with its cause.
    case = Path(worst["case"])
    stopped = case.read_text().rpartition("# ---\n")[0] + "# ---\nflag\n"
    case.write_text(stopped)
    third = report("hunt", *target, *FIRST, "--save", folder, status=1)
    assert third["findings"][0]["case"] == f"{case.with_suffix('')}-2.py"
    assert case.read_text() == stopped


def test_a_hunt_without_a_finding_says_what_it_tried(tmp_path):
    done = gauntlet("hunt", *script(tmp_path, FIXED), "--budget", 150, "--junit", tmp_path / "x")
    assert done.returncode == 0 and "no proof" in done.stdout and "tried:" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert junit(tmp_path / "x") == {"no finding": []}


def test_a_sandbox_that_runs_nothing_is_an_error(tmp_path):
    target = adapter(tmp_path, "def run(code, options):\n    return 'no'\n")
    done = gauntlet("hunt", *target, "--budget", 100, "--json", "--junit", tmp_path / "x")
    assert done.returncode == 2 and "not seen to run anything" in done.stderr
    assert json.loads(done.stdout)["end"] == "nothing-ran"
    assert junit(tmp_path / "x") == {"conclusive": ["error"]}


def test_an_interrupt_keeps_the_best_so_far(tmp_path):
    ours, theirs = pty.openpty()
    command = [GAUNTLET, "hunt", *script(tmp_path, JAIL), "--budget", "1000000",
               "--save", tmp_path / "findings", "--junit", tmp_path / "x"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, text=True,
                          env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        assert process.stdout.readline().startswith("Finding 1: ")
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert b"\r\x1b[K" in os.read(ours, 4096)
    os.close(ours)
    assert process.returncode == 130 and "interrupted; so far" in rest and "saved as" in rest
    assert junit(tmp_path / "x")["conclusive"] == ["error"]


@pytest.mark.parametrize("args, said", [
    (["--budget", "0"], "--budget must be"),
    (["--save", "file/findings"], "--save: cannot make the folder"),
    (["--save", "findings", "--off", "ast"], "--save takes no --off"),
    (["--junit", "file"], "is not a JUnit report"),
    (["--techniques", "missing"], "missing"),
], ids=range(5))
def test_bad_input_ends_it_before_the_search(tmp_path, args, said):
    (tmp_path / "file").write_text("mine")
    done = gauntlet("hunt", *args, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "") and said in done.stderr
    assert (tmp_path / "file").read_text() == "mine"
