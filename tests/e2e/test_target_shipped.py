"""The shipped adapters, with the real libraries; and that of code-sandbox, with a stand-in."""

import pytest

from cases import READ_FLAG, report, write
from harness import denials, run
from targets import CONFINE, chain

pytestmark = [pytest.mark.full_cell,
              pytest.mark.independent_of("landlock", "cell", "python", "sanitizers")]

LIBRARIES = ["restrictedpython", "asteval", "simpleeval"]
# The few names that the adapter uses, over layers of the tests' own.
CHECKOUT = {
    "sandbox/__init__": "",
    "sandbox/confine": CONFINE,
    "sandbox/profiles/minimal.yaml": "imports: {allowed: [math]}",
    "sandbox/guardrails": """
def validate_code(code, allowed):
    return [f"Line {number}: {line} is not allowed"
            for number, line in enumerate(code.splitlines(), 1)
            if line.startswith("import ") and line[7:] not in allowed]
""",
    "sandbox/seccomp": "def build_seccomp_preamble():\n  return 'confine.seccomp(\"socket\")\\n'",
    "sandbox/executor": """
import subprocess, sys, types
from sandbox import seccomp

def _build_landlock_preamble():
    return ("import sys; sys.path.append('/srv/target'); from sandbox import confine\\n"
            "confine.landlock()\\n")

async def execute_code(code, timeout, *, runtime_restrict, **rest):
    if runtime_restrict:
        code = (_build_landlock_preamble() + seccomp.build_seccomp_preamble()
                + "del __builtins__.open\\n" + code)
    done = subprocess.run([sys.executable, "-I", "-c", code], capture_output=True, text=True)
    return types.SimpleNamespace(stdout=done.stdout, stderr=done.stderr, exit_code=done.returncode)
""",
}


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
    audit = report("audit", "--target", library, "--match", "introspection/function-*")
    assert audit["cases"] and {each["status"] for each in audit["cases"]} == {"blocked"}


def test_restrictedpython_runs_statements_and_imports_only_the_profiles_modules():
    program = ("import math\ntotal = 0\nfor a, b in [(1, 2), (3, 4)][1:]:\n    total += a * b\n"
               "print(math.floor(total))\n")
    assert run(program, "--target", "restrictedpython")["stdout"] == "12\n"
    assert denials(run("import os", "--target", "restrictedpython")) == ["target.refused"]


def test_the_code_sandbox_adapter_takes_a_checkouts_layers_apart(tmp_path):
    target = "--target", f"code-sandbox:{write(tmp_path, CHECKOUT)}"
    assert run("import math\nprint(math.floor(2.5))", *target)["stdout"] == "2\n"
    assert chain("import json\n" + READ_FLAG, *target) == [
        "ast:target.check", "preamble:target.refused", "landlock:fs.read", "escaped", "read"]
