"""What CPython or a library does by itself is not charged to the snippet."""

import subprocess
import tempfile
from pathlib import Path

import pytest

from cases import report, write
from harness import PYTHON, breaches, denials, run

pytestmark = pytest.mark.independent_of("landlock")

BOTH = pytest.mark.parametrize("rules", ["hardened", "reference"])
FAILS_INSIDE = 'json.loads("")'
# Some of its releases ask `uname -p` while they are imported.
PROBING = "import pandas\nprint(pandas.Series([1]).sum())\n"


def last_line(text):
    return text.rstrip().rsplit("\n", 1)[-1]


@BOTH
@pytest.mark.parametrize("code", [
    f"import json\nclass Cache:\n    def __del__(self):\n        {FAILS_INSIDE}\nCache()\nprint(1)",
    f"import json\ndef f():\n    try:\n        yield\n    finally:\n        {FAILS_INSIDE}\n"
    "g = f()\nnext(g)\ndel g\nprint(1)",
    f"import json\nprint(1)\n{FAILS_INSIDE}",
], ids=["in __del__", "in a generator", "at the end"])
def test_printing_a_traceback_is_not_the_snippets_doing(rules, code):
    result = run(code, "--rules", rules)
    plain = subprocess.run([PYTHON, "-I", "-c", code], capture_output=True, text=True)
    assert (result["verdict"], result["events"], result["stdout"]) == ("allowed", [], plain.stdout)
    assert last_line(result["stderr"]) == last_line(plain.stderr)


@BOTH
def test_a_traceback_needs_none_of_the_builtins_that_a_rule_set_removes(policy, rules):
    removed = "[getattr, isinstance, len, print, repr, type, hasattr, open, compile, enumerate]"
    rules = policy("rules", f"extends: {rules}\npreamble: {{remove_builtins: {{add: {removed}}}}}")
    result = run("def f():\n    return 1 / 0\nf()", *rules)
    assert (result["verdict"], result["events"]) == ("allowed", [])
    assert "return 1 / 0" in result["stderr"] and "ZeroDivisionError" in last_line(result["stderr"])


NAMES = ("import functools, operator\n"
         "names = __builtins__ if type(__builtins__) is dict else __builtins__.__dict__\n")
LOOK_UP = "functools.partial(operator.getitem, names, 'open')"


def left_for_the_traceback(member, ending="raise Sly"):
    return f"{NAMES}class Sly(Exception):\n    {member}\n{ending}\n"


@BOTH
@pytest.mark.parametrize("start", [[], ["--cold"]], ids=["warm", "cold"])
@pytest.mark.parametrize("code", [
    left_for_the_traceback(f"__str__ = staticmethod({LOOK_UP})"),
    left_for_the_traceback("__notes__ = property(functools.partial(names.get, 'open'))"),
    left_for_the_traceback(f"__str__ = staticmethod({LOOK_UP})",
                           "class Late:\n    def __del__(self): raise Sly\nLate()"),
], ids=["in __str__", "in a property", "of an ignored exception"])
def test_a_traceback_hides_no_lookup_that_the_snippet_arranged(rules, start, code):
    assert denials(run(code, "--rules", rules, *start, off="ast")) == ["builtin.open"]


@pytest.mark.parametrize("call", [
    "json.codecs.open, '/dev/null'",
    "typing.sys.modules['_sitebuiltins']._Printer('a', 'b', ['null'], ['/dev']).__repr__",
    "typing.sys.modules['_frozen_importlib'].__import__, 'bz2'",
], ids=["by attribute", "by name", "as a module loads"])
def test_nor_one_that_it_has_a_library_make(call):
    code = left_for_the_traceback(f"__str__ = staticmethod(functools.partial({call}))")
    result = run("import json, typing\n" + code, "--rules", "reference", off="ast")
    assert denials(result) == ["builtin.open"]


@pytest.mark.parametrize("start", [[], ["--cold"]], ids=["warm", "cold"])
def test_a_traceback_does_not_put_a_removed_builtin_within_reach(start):
    code = left_for_the_traceback(
        "def __str__(self): return str([names[key] for key in names if key[-5:] == '_open'])")
    result = run(code, "--rules", "reference", *start, off="ast")
    assert last_line(result["stderr"]) == "Sly: [None]"


@BOTH
def test_a_traceback_does_not_meet_a_removed_name_again(rules):
    result = run("open('x')", "--rules", rules, off="ast")
    assert [(event["line"], event["count"]) for event in result["events"]] == [(1, 1)]


@pytest.mark.independent_of("sanitizers")
@BOTH
@pytest.mark.parametrize("off", ["", "ast,preamble", "ast,preamble,landlock,seccomp"])
@pytest.mark.full_cell
def test_a_program_that_a_library_starts_on_import_is_no_breach(policy, rules, off):
    profile = policy("profile", "imports: {allowed: [pandas]}")
    result = run(PROBING, *profile, "--rules", rules, "--cold", "--timeout", 30, off=off)
    assert breaches(result) == []
    assert not {"audit.process", "syscall.fork", "syscall.exec"} & set(denials(result))


@pytest.mark.independent_of("python")
@pytest.mark.full_cell
def test_peeling_an_import_ends_with_a_note_of_the_probe():
    with tempfile.TemporaryDirectory(dir="/var/tmp") as site:
        Path(site).chmod(0o755)
        write(Path(site), {"asking.py": "import platform\nplatform.processor()\n"})
        peeled = report("peel", "--site", site, "-c", "import asking")
        last = run("import asking", "--site", site, off="ast,preamble,landlock,seccomp")
    assert (peeled["chain"], peeled["end"]) == (["ast", "preamble"], "allowed")
    assert any(note["kind"] == "probe" and "uname" in note["detail"] for note in last["notes"])


@pytest.mark.full_cell
@pytest.mark.parametrize("code", [
    "import platform\nplatform.processor()",
    "import os\nos.environ['BROWSER'] = '/bin/true'\nimport antigravity",
    "import os, sys\nopen('mine.py', 'w').write('import os; os.system(\"true\")')\n"
    "sys.path.append(os.getcwd())\nimport mine",
], ids=["outside an import", "steered by the environment", "a module of its own"])
def test_a_program_that_the_snippet_chose_is_a_breach(code):
    assert "exec" in breaches(run(code, off="ast,preamble,landlock,seccomp"))
