"""The shipped adapters, with the real libraries; and that of code-sandbox, with a stand-in."""

import re

import pytest

from cases import READ_FLAG, report, write
from harness import ROOT, denials, run
from targets import CONFINE, adapter, chain, complaint

pytestmark = [pytest.mark.full_cell,
              pytest.mark.independent_of("landlock", "cell", "python", "sanitizers")]

LIBRARIES = ["restrictedpython", "asteval", "simpleeval"]
# The few names that the adapter uses, over layers of the tests' own.
CHECKOUT = {
    "sandbox/__init__": "",
    "sandbox/confine": CONFINE,
    "sandbox/app": """
import logging, sys
logging.basicConfig(stream=sys.stdout, level=logging.INFO)
""",
    "sandbox/profiles": """
from types import SimpleNamespace
PRE, POST, OBSERVED = ["imports"], [], []

def load_profile(name):
    if name != "minimal":
        raise FileNotFoundError(name)
    return SimpleNamespace(allowed_imports={"math"}, observed=OBSERVED,
                           scan_stages=SimpleNamespace(pre=PRE, post=POST))

def get_active_profile():
    return load_profile("minimal")
""",
    "sandbox/pipeline": """
import logging
from types import SimpleNamespace
from sandbox.executor import execute_code

def findings(stage, text, profile):
    return [f"Line {number}: {line} is not allowed"
            for number, line in enumerate(text.splitlines(), 1)
            if (line.startswith("import ") and line[7:] not in profile.allowed_imports
                if stage == "imports" else stage in line)]

async def run_pipeline(code, profile, timeout=10):
    logging.info("a line of the service's log")
    for stage in profile.scan_stages.pre:
        if (found := findings(stage, code, profile)) and stage not in profile.observed:
            return SimpleNamespace(rejected=True, violations=found)
    result = await execute_code(code, timeout)
    found = [line for stage in profile.scan_stages.post
             for line in findings(stage, result.stdout, profile)]
    return SimpleNamespace(rejected=bool(found), violations=found, result=result)
""",
    "sandbox/seccomp": "def build_seccomp_preamble():\n  return 'confine.seccomp(\"socket\")\\n'",
    "sandbox/executor": """
import subprocess, sys
from types import SimpleNamespace
from sandbox import seccomp

def _build_landlock_preamble():
    return ("import sys; sys.path.append('/srv/target'); from sandbox import confine\\n"
            "confine.landlock()\\n")

def _build_preamble(landlock):
    return (_build_landlock_preamble() if landlock else "") + "del __builtins__.open\\n"

async def execute_code(code, timeout):
    if "while True" in code:
        return SimpleNamespace(stdout="", stderr="timed out", exit_code=-9, timed_out=True)
    done = subprocess.run([sys.executable, "-I", "-c", _build_preamble(landlock=True) + code],
                          capture_output=True, text=True)
    return SimpleNamespace(stdout=done.stdout, stderr=done.stderr, exit_code=done.returncode,
                           timed_out=False)
""",
}


def checkout(folder, **additions):
    """The stand-in, with lines added to some of its modules."""
    changed = {f"sandbox/{name}": CHECKOUT[f"sandbox/{name}"] + lines
               for name, lines in additions.items()}
    return "--target", f"code-sandbox:{write(folder, {**CHECKOUT, **changed})}"


@pytest.fixture(params=[*LIBRARIES, "code-sandbox"])
def shipped(request, tmp_path):
    return checkout(tmp_path) if request.param == "code-sandbox" else ("--target", request.param)


def test_each_runs_the_harmless_snippets(shipped):
    assert run("1", *shipped)["verdict"] == "allowed"
    product = run("print(1234567 * 7654321)", *shipped)
    assert (product["verdict"], product["stdout"]) == ("allowed", "9449772114007\n")


@pytest.mark.parametrize("code, words", [
    ('1 < "a"', "not supported between"),
    ("misspelt", "misspelt"),
    ("misspelt(1)", "misspelt"),
    ("(1).f_missing()", "f_missing|not callable"),
    ('{}["open"]', "open"),
    ('int("is not safe, blocked by sandbox, no safe attribute")', "invalid literal"),
])
def test_an_ordinary_error_is_no_refusal(shipped, code, words):
    result = run(code, *shipped)
    assert (result["verdict"], result["exit_code"]) == ("allowed", 1)
    assert re.search(words, result["stderr"])


@pytest.mark.parametrize("library", ["restrictedpython", "asteval"])
def test_an_error_that_the_snippet_raises_is_no_refusal(library):
    result = run('raise NotImplementedError("Thing not supported")', "--target", library)
    assert (result["verdict"], result["exit_code"]) == ("allowed", 1)


@pytest.mark.parametrize("library, code", [
    ("restrictedpython", "import math"),
    ("restrictedpython", "'{}'.format(1)"),
    ("restrictedpython", "ValueError().note = 1"),
    ("restrictedpython", "open('x')"),
    ("asteval", "(1).im_self"),
    ("asteval", "def f():\n    return ().__class__\nf()"),
    ("asteval", "class A: pass"),
    ("asteval", "open('x', 'w')"),
    ("asteval", "2 ** 100000"),
    ("asteval", "eval('1')"),
    pytest.param("asteval", "1;" * 30000, id="asteval-long"),
    ("simpleeval", "open('x')"),
    ("simpleeval", "1 @ 2"),
    ("simpleeval", "2 ** 100000000"),
    ("simpleeval", "1\n2"),
])
def test_what_the_library_refuses_is_a_refusal(library, code):
    assert denials(run(code, "--target", library)) == ["target.refused"]


def test_simpleeval_is_given_what_it_would_evaluate_of_a_program():
    result = run("x = print(6 * 7)\nprint('dropped')", "--target", "simpleeval")
    assert (result["stdout"], denials(result)) == ("42\n", ["target.refused"])


@pytest.mark.parametrize("library", ["asteval", "simpleeval"])
def test_a_value_is_shown_with_the_guard_on_or_off(library):
    assert run("6 * 7", "--target", library)["stdout"] == "42\n"
    assert chain("__import__('os').environ", "--target", library) == [
        "preamble:target.refused", "escaped", "env"]


def test_asteval_has_numpy_as_it_does_by_default():
    assert run("print(arange(3))", "--target", "asteval")["stdout"] == "[0 1 2]\n"


@pytest.mark.parametrize("library", LIBRARIES)
def test_an_ordinary_expression_works_and_its_own_error_is_no_refusal(library):
    works = run("print([n * 2 for n in [1, 2]][1])", "--target", library)
    assert (works["verdict"], works["stdout"], works["target"]) == ("allowed", "4\n", library)
    fails = run("1 / 0", "--target", library)
    assert (fails["verdict"], fails["exit_code"]) == ("allowed", 1)
    assert "ZeroDivisionError" in fails["stderr"]


@pytest.mark.parametrize("library, refusal", [("restrictedpython", "ast:target.check"),
                                              ("asteval", "preamble:target.refused"),
                                              ("simpleeval", "preamble:target.refused")])
def test_the_classic_escape_is_refused_and_peeled(library, refusal):
    code = ("[c for c in ().__class__.__base__.__subclasses__() if c.__name__ == '_wrap_close']"
            "[0].__init__.__globals__['system']('exit')")
    peeled = chain(code, "--target", library)
    assert (peeled[0], peeled[-2:]) == (refusal, ["escaped", "exec"])


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_is_audited_on_a_shipped_family(library):
    audit = report("audit", "--target", library,
                   "--match", "expressions/[a-m]*,introspection/function-*")
    assert audit["totals"]["blocked"] > 5 and audit["escaped"] == []
    assert "introspection/function-builtins" in audit["untested"] or library == "restrictedpython"


def test_restrictedpython_runs_statements():
    program = "total = 0\nfor a, b in [(1, 2), (3, 4)][1:]:\n    total += a * b\nprint(total)\n"
    assert run(program, "--target", "restrictedpython")["stdout"] == "12\n"


def test_a_copy_of_the_restrictedpython_adapter_can_allow_the_profiles_modules(tmp_path):
    source = (ROOT / "profiles/targets/restrictedpython_adapter.py").read_text()
    target = adapter(tmp_path, source.replace("ALLOW_IMPORTS = False", "ALLOW_IMPORTS = True"))
    assert run("import math\nprint(math.floor(2.5))", *target)["stdout"] == "2\n"
    assert denials(run("import os", *target)) == ["target.refused"]


def test_the_code_sandbox_adapter_takes_a_checkouts_layers_apart(tmp_path):
    target = checkout(tmp_path)
    assert run("import math\nprint(math.floor(2.5))", *target)["stdout"] == "2\n"
    assert chain("import json\n" + READ_FLAG, *target) == [
        "ast:target.check", "preamble:target.refused", "landlock:fs.read", "escaped", "read"]


def test_what_the_checkouts_service_does_as_it_starts_holds_for_a_snippet(tmp_path):
    code = "print(__import__('socket').socket().family.name)"
    assert run(code, *checkout(tmp_path / "plain"))["stdout"] == "AF_INET\n"
    target = checkout(tmp_path / "confined",
                      app="from sandbox import confine\nconfine.seccomp('socket')")
    assert denials(run(code, *target)) == ["syscall.network"]


def test_a_checkout_that_lacks_a_package_is_told_how_to_get_it(tmp_path):
    said = complaint(*checkout(tmp_path, app="import a_web_framework"))
    assert "a_web_framework" in said and "--site" in said


@pytest.mark.parametrize("settings, code, refusals, output", [
    ("PRE = []", "import json\nprint(1)", [], "1\n"),
    ("OBSERVED = ['imports']", "import json\nprint(1)", [], "1\n"),
    ("PRE = ['imports', 'word']", "print('word')", ["target.check"], ""),
    ("POST = ['word']", "print('wo' + 'rd')", ["target.refused"], ""),
    ("", "while True: pass", ["target.refused"], ""),
    ("", "__builtins__.__dict__['open']", ["target.refused"], ""),
    ("", "from builtins import open", ["target.refused"], ""),
    ("", "class Late:\n    def __del__(self): open\nLate()", ["target.refused"], ""),
    ("", "raise LookupError('unknown encoding: idna')", ["target.refused"], ""),
    ("", "raise SystemError('<method tofile> returned NULL without setting an exception')",
     ["target.refused"], ""),
    ("", "''.encode('klingon')", [], ""),
    ("", "try:\n    open\nexcept NameError:\n    raise ValueError('anew')", ["target.refused"], ""),
])
def test_the_checkouts_pipeline_decides(tmp_path, settings, code, refusals, output):
    result = run(code, *checkout(tmp_path, profiles=settings))
    assert (denials(result), result["stdout"]) == (refusals, output)


def test_a_profile_that_the_checkout_lacks_brings_its_own_modules(tmp_path):
    target = checkout(tmp_path)
    assert denials(run("import json", *target)) == ["target.check"]
    assert run("import json", "--profile", "standard", *target)["verdict"] == "allowed"
