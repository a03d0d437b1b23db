"""The Python tools in the cell: apart from every snippet, and with input that is hard on them."""

import json

import pytest

from harness import gauntlet

pytestmark = pytest.mark.independent_of("landlock")

LOOK = ("import _imp, sys\nprint(len(object.__subclasses__()), sorted(sys.modules), "
        "_imp.is_frozen('tools'))")


def minimized(code, *args):
    done = gauntlet("minimize", "--json", *args, "-", stdin=code)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["code"]


def test_a_snippet_sees_nothing_of_a_tool_that_ran_before_it(tmp_path):
    (tmp_path / "report.md").write_text("```python\nprint(1)\n```\n")
    (tmp_path / "look.py").write_text(LOOK)

    def seen_after(line):
        done = gauntlet("repl", "--cold", "--off", "ast,preamble", cwd=tmp_path,
                        stdin=f"{line}:open look.py\n:run\n")
        return [line for line in done.stdout.splitlines() if line.endswith(("True", "False"))]

    [alone] = seen_after("")
    assert seen_after(":import report.md\n") == [alone]
    assert alone.endswith("False") and "'tools" not in alone


def test_a_rule_set_that_forbids_everything_does_not_bind_the_tools(policy):
    strict = policy("rules", "extends: hardened\nlandlock:\n  read: [/dev/null]")
    assert minimized("x = 1\nimport os\n", *strict) == "import os\n"


def test_an_edit_on_a_later_page_is_found():
    """Each dash is needed, and the cuts that are tried on them come before the pass on layout."""
    dashes = repr("-" * 300)
    assert minimized(f"import os\nprint(\n{dashes})\n", "--keep-stdout") == (
        f"import os\nprint({dashes})\n")


@pytest.mark.parametrize("filler", ["x = " + "1+" * 900 + "1\n", "x = [" + "1," * 50000 + "]\n",
                                    "#\n" * 200000], ids=["deep", "wide", "comments"])
def test_a_deep_or_huge_snippet_is_minimized(filler):
    assert minimized(filler + "import os\n") == "import os\n"


@pytest.mark.parametrize("code, said", [
    ("x = " + "1+" * 900 + "1\n", "too intricate to follow"),
    ("x = " + "-" * 200000 + "1\n", "is not valid Python"),
    ("import box\nfor n in 'a', 'b', 'c':\n    box.run(f'{n}(\"" + "x" * 900000 + "\")')\n",
     "comes to more than 2 MiB"),
], ids=["deep", "too deep to parse", "long answer"])
def test_what_a_survey_cannot_read_is_taken_whole_with_the_reason(code, said):
    found = json.loads(gauntlet("import", "--json", "-", stdin=f"```python\n{code}```\n").stdout)
    assert found["code"] == code and said in found["remarks"][0]
