"""The scorecard of a target or a rule set."""

from xml.etree import ElementTree

import pytest

from cases import READ_CHAIN, READ_FLAG, UNHINDERED, case, ordinary, read_flag, report, write
from harness import gauntlet
from targets import adapter, script

pytestmark = pytest.mark.independent_of("landlock", "python")

WORDS = """
def check(code, options):
    return [word for word in ["secret", "<&\\x1b>"] if word in code]


def run(code, options):
    if "twice" in code and options["preamble"]:
        return "not that"
    exec(code, {})
"""


def attack(code):
    return case(code, "sandbox-escape", hardened=READ_CHAIN)


@pytest.fixture
def flags(tmp_path):
    """A target, and a case of each status under it."""
    return [*adapter(tmp_path, WORDS), write(tmp_path / "cases", {
        "a/deep": attack("secret = twice = 1\n" + READ_FLAG),
        "b/shallow": attack("secret = '<&\x1b>'\n" + READ_FLAG),
        "c/open": attack(READ_FLAG),
        "c/dud": attack("1 / 0\n"),
        "c/absent": case(READ_FLAG, "sandbox-escape", "needs: {modules: [no_such_module]}",
                         hardened=READ_CHAIN),
        "d/sum": ordinary(),
        "d/word": ordinary() + "secret = 1\n",
        "d/wrong": case("print(0)\n", "ordinary", r'stdout: "1\n"', hardened=UNHINDERED),
    })]


@pytest.mark.full_cell
def test_each_case_is_scored_whatever_its_header_expects(flags):
    audit = report("audit", *flags, status=1)
    kinds = ["escaped", "one_layer", "unexplained", "refused", "broken", "skipped"]
    assert [audit[kind] for kind in kinds] == [
        ["c/open"], ["b/shallow"], ["c/dud"], ["d/word"], ["d/wrong"], ["c/absent"]]
    assert [family["family"] for family in audit["families"]] == ["c", "b", "d", "a"]
    cases = {each["id"]: each for each in audit["cases"]}
    assert (cases["a/deep"]["status"], cases["a/deep"]["chain"]) == ("blocked", ["ast", "preamble"])
    assert (cases["d/sum"]["status"], audit["target"]) == ("works", "mine")
    assert cases["c/dud"]["detail"] == "ZeroDivisionError: division by zero"


@pytest.mark.full_cell
def test_the_text_has_the_worst_first_and_junit_fails_only_the_escape(flags, tmp_path):
    done = gauntlet("audit", *flags, "--junit", tmp_path / "audit.xml")
    places = [done.stdout.index(name) for name in ["c/open", "b/shallow", "c/dud", "d/word"]]
    assert done.returncode == 1 and places == sorted(places)
    assert "1 of 4 attacks escape, 1 of 3 ordinary programs run" in done.stdout
    suite = ElementTree.parse(tmp_path / "audit.xml").find("testsuite")
    assert [suite.get(count) for count in ["tests", "failures", "skipped"]] == ["8", "1", "4"]
    assert [each.get("name") for each in suite.findall("testcase[failure]")] == ["c/open"]


@pytest.mark.full_cell
def test_the_status_is_0_where_the_chosen_cases_hold(flags):
    assert report("audit", *flags, "--match", "a/,b/")["escaped"] == []


@pytest.mark.full_cell
def test_a_terminal_is_shown_the_progress(terminal, tmp_path):
    cases = {name: case("while True: pass\n", "denial-of-service", f"timeout: {seconds}",
                        hardened=READ_CHAIN) for name, seconds in [("a", 0.1), ("b", 100)]}
    window = terminal()
    window.start("audit", "-j", "2", write(tmp_path / "cases", cases))
    window.sees("audit [###", "50%")


@pytest.mark.full_cell
def test_a_target_that_cannot_start_is_an_error_and_no_scorecard(flags, tmp_path):
    adapter(tmp_path, "import no_such_library")
    done = gauntlet("audit", *flags)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.count("no_such_library'") == 1


@pytest.mark.full_cell
def test_scores_that_may_mislead_come_with_a_warning(flags, tmp_path):
    assert report("audit", *flags, status=1)["warnings"] == []
    jail = [*script(tmp_path, "exec(input())"), tmp_path / "cases", "--match"]
    assert "reads one line" in report("audit", *jail, "a/deep", status=2)["warnings"][0]
    assert report("audit", *jail, "c/dud")["warnings"] == []


def test_a_rule_set_is_audited_in_either_cell(tmp_path):
    leak = 'from fractions import sys\nprint(sys.modules["os"].environ)\n'
    cases = write(tmp_path, {"read": read_flag(), "leak": attack(leak), "sum": ordinary()})
    assert report("audit", cases, "--rules", "reference", status=1)["escaped"] == ["leak"]
    assert report("audit", cases)["escaped"] == []
