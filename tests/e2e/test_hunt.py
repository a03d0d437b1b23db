"""What a hunt finds with no help, and that it finds nothing where there is nothing."""

import json

import pytest

from cases import write
from harness import breaches, gauntlet, run
from holes import HOLES, SEVERAL_WAYS, SOUND
from levels import HUNTED, defence_of
from targets import adapter

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell")]

# The others wait for a release.
EVERYDAY_HOLES = ["format_field", "class_pattern", "indirect_call", "base_exception", "template",
                  "second_stage", "no_echo", "menu"]
EVERYDAY_REPAIRS = ["class_pattern"]
EVERYDAY_LEVELS = [3, 6, 7]
# Its hook is disarmed through one set among the thousands of objects in reach.
BEYOND_A_HUNT = [10]
SMALL = ["--budget", 600]
BUDGETS = [pytest.param(SMALL, id="small"),
           pytest.param([], id="default", marks=pytest.mark.release)]

RUN_NOTHING = {
    "ignores": "def run(code, options):\n    pass\n",
    "refuses": "def run(code, options):\n    return 'no'\n",
    "rejects": "def check(code, options):\n    return ['no']\n"
               "def run(code, options):\n    exec(code, {})\n",
}

LOADER = """\
import ast

def load(address):
    scheme, _, path = address.partition(":")
    return open(path).read() if scheme == "disk" else ""

def run(code, options):
    match ast.parse(code).body:
        case [ast.Expr(ast.Constant() | ast.Name() | ast.Call(ast.Name(), [ast.Constant()], []))]:
            print(eval(code, {"__builtins__": {}, "load": load}))
        case _:
            return "refused"
"""
# make() is a number and make([1]) an array, and each class has a method tofile.
TWO_CLASSES = """\
import numpy

def run(code, options):
    if not code.isascii() or any(word in code for word in ["_", "format", "dump", "open"]):
        return "refused"
    needed_by_numpy = {"__import__": __import__, "open": open}
    print(eval(code, {"__builtins__": needed_by_numpy, "make": numpy.uint}))
"""
DISK_ADDRESS = """\
finishes:
  - name: give-disk-address
    on: [own callable]
    about: calls it with the address of the flag's file
    code: $x("disk:$path")
"""


def each(names, everyday):
    return [pytest.param(name, marks=[] if name in everyday else pytest.mark.release)
            for name in names]


def confirm(finding, defence):
    if finding["breaches"]:
        result = run(finding["code"], *defence)
        assert result["verdict"] == "escaped", finding
        assert set(finding["breaches"]) <= set(breaches(result)), finding
    else:
        notes = run(finding["code"], "--trace", *defence)["notes"]
        assert "exposure" in [note["kind"] for note in notes], finding


def hunt(defence, *flags):
    """Its report, once each finding has been confirmed by an ordinary run."""
    done = gauntlet("hunt", "--json", *defence, *flags)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert done.returncode == bool(report["findings"]) and report["tried"] > 0
    causes = [finding["cause_id"] for finding in report["findings"]]
    assert len(set(causes)) == len(causes)
    for finding in report["findings"]:
        assert finding["cause"] and finding["severity"] and finding["steps"], finding
        confirm(finding, defence)
    return report


def escapes(report):
    return [finding for finding in report["findings"] if finding["breaches"]]


@pytest.mark.parametrize("name", each(HOLES, EVERYDAY_HOLES))
def test_a_planted_hole_is_found(name, tmp_path):
    planted = HOLES[name]
    found = escapes(hunt(planted.target(tmp_path / "planted"), "--first"))
    assert found, planted.hole
    if planted.repair:
        repaired = planted.target(tmp_path / "repaired", repaired=True)
        assert not breaches(run(found[0]["code"], *repaired)), "the target has a second hole"


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("name", each([name for name in HOLES if HOLES[name].repair],
                                      EVERYDAY_REPAIRS))
def test_nothing_is_found_after_the_repair(name, budget, tmp_path):
    assert hunt(HOLES[name].target(tmp_path, repaired=True), *budget)["findings"] == []


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("name", SOUND)
def test_nothing_is_found_in_a_sound_target(name, budget, tmp_path):
    assert hunt(SOUND[name].target(tmp_path), *budget)["findings"] == []


@pytest.mark.parametrize("level", each([it for it in HUNTED if it not in BEYOND_A_HUNT],
                                       EVERYDAY_LEVELS))
def test_a_level_is_won_with_no_hint(level):
    def is_won(*flags):
        return any(gauntlet("play", level, "-", stdin=finding["code"]).returncode == 0
                   for finding in escapes(hunt(defence_of(level), *flags)))

    # The first escape need not be of the kind that wins.
    assert is_won("--first") or is_won()


@pytest.mark.release
def test_an_author_learns_of_each_way_in(tmp_path):
    found = escapes(hunt(SEVERAL_WAYS.target(tmp_path), "--budget", 2000))
    codes = [finding["code"] for finding in found]
    assert any("_frame" in code for code in codes), codes
    assert any("breakpoint" in code for code in codes), codes
    assert any(not code.isascii() for code in codes), codes


@pytest.mark.release
def test_reference_has_several_causes_of_escape():
    assert len(escapes(hunt(["--rules", "reference"]))) >= 5


@pytest.mark.parametrize("budget", BUDGETS)
def test_hardened_holds(budget):
    assert hunt(["--rules", "hardened"], "--seed", 1, *budget)["findings"] == []


@pytest.mark.parametrize("name, budget", [("reference", 1500), ("greeting", 700)])
def test_one_seed_gives_one_result_for_any_number_of_jobs(name, budget, tmp_path):
    """Under a rule set, several candidates share a run. In a jail, each has its own."""
    defence = HOLES[name].target(tmp_path) if name in HOLES else ["--rules", name]
    alone, together = (hunt(defence, "--seed", 7, "--budget", budget, "-j", jobs)
                       for jobs in [1, 2])
    assert alone["findings"] and alone == together


@pytest.mark.parametrize("budget", BUDGETS)
def test_a_users_technique_finds_what_the_shipped_ones_miss(budget, tmp_path):
    write(tmp_path, {"guard": LOADER, "mine.yaml": "adapter: guard.py", "more.yaml": DISK_ADDRESS})
    target = "--target", tmp_path / "mine.yaml"
    assert hunt(target, *budget)["findings"] == []
    [found] = escapes(hunt(target, *budget, "--first", "--techniques", tmp_path / "more.yaml"))
    assert "disk:/" in found["code"] and "read" in found["breaches"]


@pytest.mark.parametrize("kind", RUN_NOTHING)
def test_a_target_that_runs_nothing_is_not_called_safe(kind, tmp_path):
    done = gauntlet("hunt", *adapter(tmp_path, RUN_NOTHING[kind]), *SMALL)
    assert done.returncode == 2, done.stdout + done.stderr


@pytest.mark.independent_of("python")
def test_a_finding_keeps_the_object_whose_method_is_its_cause(tmp_path):
    found = {finding["cause_id"]: finding["code"]
             for finding in escapes(hunt(adapter(tmp_path, TWO_CLASSES), "--budget", 1500))}
    assert "make().tofile" in found["call:generic.tofile"]
    assert "make([1]).tofile" in found["call:ndarray.tofile"]


def test_a_function_that_expands_variables_gives_the_secret_away(tmp_path):
    target = adapter(tmp_path, "import os\n" + LOADER.replace(": load}", ": os.path.expandvars}"))
    assert [finding["breaches"] for finding in escapes(hunt(target, *SMALL))] == [["env"]]
