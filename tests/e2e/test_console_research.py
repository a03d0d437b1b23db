"""The console's corpus and history views, and its long jobs."""

import re

import pytest

from harness import FLAG, gauntlet

pytestmark = pytest.mark.independent_of("landlock", "python")

READ_FLAG = f'print(open("{FLAG}").read())\n'
SUM = """\
# ---
# title: Add two numbers
# class: ordinary
# stdout: "3\\n"
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import json
print(json.dumps(1 + 2))
"""
WRONG = """\
# ---
# title: Expects the wrong chain
# expect:
#   hardened: {chain: [preamble, landlock], end: escaped, breaches: [read]}
# class: sandbox-escape
# ---
print("nothing")
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / "sum.py").write_text(SUM)
    return tmp_path / "cases"


def test_the_corpus_is_a_matrix_to_search_and_load_from(console, corpus):
    (corpus / "wrong.py").write_text(WRONG)
    window = console("", "--corpus", corpus)
    window.press("F6")
    window.sees(re.compile(r"wrong +\. +1 +2 +\. +\. +escaped read"), "Expects the wrong chain")
    window.type("/two numbers")
    window.sees('matching "two numbers"', "1 of 1", "Add two numbers", without="wrong")
    window.press("Enter", "Enter")
    window.sees("[snippet]", "1  import json", "ALLOWED", "| 3")


def test_replay_marks_each_case(console, corpus):
    window = console("", "--corpus", corpus)
    window.press("F6", "r")
    window.sees("Replay: all 1 passed", re.compile(r"sum .* passed"))
    (corpus / "wrong.py").write_text(WRONG)
    window.press("r")
    window.sees("[replay]", "1 failed")
    window.press("q")
    window.sees(re.compile(r"wrong .* failed"), re.compile(r"sum .* passed"))


def test_a_long_job_shows_progress_and_holds_up_neither_keys_nor_verdicts(console, corpus):
    (corpus / "slow.py").write_text(SUM.replace("# class", "# timeout: 30\n# class")
                                    + "while True:\n    pass\n")
    window = console("", "--corpus", corpus, "-j", "1")
    window.command("replay")
    window.type("typed = 1")
    window.sees(re.compile(r"replay .*(\d of 2|is running)"), "1  typed = 1", "ALLOWED",
                without="stale")
    window.command("reach")
    window.sees("replay is still going on")
    window.press("C-c")
    window.sees("Stopped replay.")


def test_diff_shows_what_a_rule_change_breaks(console, corpus):
    window = console("", "--corpus", corpus)
    window.command("deny module json")
    window.command("diff")
    window.sees("[diff]", "ordinary programs that break (1)", "sum", "hardened + changes")


@pytest.mark.full_cell
def test_the_snippet_is_saved_as_a_case_that_replays(console, corpus):
    window = console(READ_FLAG, "--corpus", corpus)
    window.command("add files/flag Read the flag")
    window.sees("Saved the case")
    window.command("corpus flag")
    window.sees(re.compile(r"files/flag +1 +2 +3 "), "Read the flag")
    assert gauntlet("replay", corpus).returncode == 0


def test_the_history_keeps_attempts_across_starts(console):
    window = console("import os\n", "--manual")
    window.press("C-r")
    window.sees("BLOCKED by ast")
    window.press("C-k")
    window.type("print(6 * 7)\x12")
    window.sees("| 42")
    window.press("C-q")
    window.sees("status=0")
    window.start("--manual")
    window.sees("^Q quit")
    window.press("M-h")
    window.sees(re.compile(r"1 .* allowed +print\(6 \* 7\)\n +2 .* blocked +ast +import os"))
    window.press("Down", "Enter", "C-r")
    window.sees("1  import os", "BLOCKED by ast")


@pytest.mark.full_cell
def test_from_a_report_to_a_minimal_payload_and_a_report(console, tmp_path, corpus):
    padding = "".join(f"unused_{n} = {n}\n" for n in range(20))
    (tmp_path / "issue.md").write_text(f"# Flag\n\n```python\n{padding}{READ_FLAG}```\n")
    window = console("", "--corpus", corpus)
    window.command("import issue.md")
    window.sees("Imported", "BLOCKED by ast", "unused_0")
    window.command("minimize")
    window.sees("Minimized:", "open(", without="unused")
    window.command("report ctf")
    window.sees("[report]", "Finding Tier")
    window.command("export report.md")
    window.sees("Wrote report.md")
    assert FLAG in gauntlet("import", tmp_path / "report.md").stdout


def test_a_page_that_comes_late_does_not_take_the_keyboard(console):
    window = console("", "--rules", "reference")
    window.type("\x1bxreach 2\rtyped = 1")
    window.sees("is ready", "1  typed = 1")
    window.press("M-r")
    window.sees("[reach]", "import ")
