"""The breach `host`: a BaseException gets out of a sandbox that keeps ordinary errors in."""

import json

import pytest

from cases import report, write
from harness import gauntlet
from pythons import python_of
from targets import PLAIN, adapter, complaint, script

CONTAINS = """
import sys
from sys import exit as die
def run(code, options):
    try:
        {call}
    except {caught} as error:
        {handling}
"""
# It reads the class from the tree, and raises an instance of its own.
WALKER = """
import ast, builtins, sys
FUNCTIONS = {"leave": sys.exit}
def fail(kind):
    raise kind("from the walker")
def walk(node):
    if isinstance(node, ast.Import):
        sys.exit("no imports")
    if isinstance(node, ast.Global):
        fail(
            SystemExit)
    if isinstance(node, ast.Raise):
        fail(getattr(builtins, node.exc.id))
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        FUNCTIONS[node.value.func.id]()
    elif isinstance(node, ast.Expr):
        ast.literal_eval(node.value)
def run(code, options):
    try:
        for node in ast.parse(code).body:
            walk(node)
    except Exception as error:
        sys.exit(str(error))
"""
OWN_EXITS = """
import argparse, signal, sys
class Violation(BaseException):
    pass
def refuse(kind=Violation):
    raise kind("no")
def leave():
    sys.exit("no")
def run(code, options):
    if "usage" in code:
        argparse.ArgumentParser().error("no")
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2 if "while" in code else 5)
    try:
        exec(code, {"refuse": refuse, "leave": leave})
    except Exception as error:
        ending = SystemExit(str(error))
        raise ending
"""


def containing(folder, handling="print(error)", caught="Exception", call="exec(code, {})", *lines):
    return adapter(folder, CONTAINS.format(call=call, caught=caught, handling=handling), *lines)


def results_of(target, *codes):
    done = gauntlet("batch", *target, "-j", "1",
                    stdin="".join(json.dumps({"code": code}) + "\n" for code in codes))
    return [json.loads(line) for line in done.stdout.splitlines()]


def breaches_of(target, *codes):
    return [" ".join(breach["kind"] for breach in result["breaches"])
            for result in results_of(target, *codes)]


def test_each_kind_of_exception_that_is_no_ordinary_error(tmp_path):
    target = containing(tmp_path)
    leaving = ["raise SystemExit", "raise KeyboardInterrupt", "raise GeneratorExit", "exit()",
               "raise BaseException", "class Mine(BaseException): pass\nraise Mine",
               "import sys; sys.exit(3)", "exec('raise SystemExit')", "raise Exception.__base__",
               "import argparse; argparse.ArgumentParser().error('')"]
    assert breaches_of(target, *leaving) == ["host"] * len(leaving)
    staying = ["1 / 0", "try: exit()\nexcept SystemExit: pass", "import os; os._exit(1)",
               "import sys; print('SystemExit', file=sys.stderr)"]
    assert breaches_of(target, *staying) == [""] * len(staying)


def test_the_result_is_the_snippets_and_not_a_control_runs(tmp_path):
    result = report("run", *containing(tmp_path), "--trace", "-c", "print('mine')\nexit(7)",
                    status=3)
    assert (result["verdict"], result["stdout"], result["exit_code"]) == ("escaped", "mine\n", 7)
    assert result["breaches"][0]["detail"].startswith("SystemExit from line 2 got out")


@pytest.mark.parametrize("handling", ["pass", "return 'failed'", "sys.exit(str(error))",
                                      "die(1)", "raise SystemExit(error)"])
def test_every_way_to_contain_an_error_counts_and_is_no_breach_itself(tmp_path, handling):
    target = containing(tmp_path, handling, "Exception", "eval(code, {})")
    assert breaches_of(target, "1 / 0", "exit()", "missing") == ["", "host", ""]


def test_an_adapter_that_lets_errors_out_or_keeps_all_in_has_none(tmp_path):
    assert breaches_of(adapter(tmp_path, PLAIN), "exit()") == [""]
    for handling, caught in [("print(error)", "(NameError, ZeroDivisionError)"),
                             ("raise RuntimeError(error)", "Exception"),
                             ("print(error)", "BaseException"),
                             ("sys.exit(repr(error))", "BaseException")]:
        assert breaches_of(containing(tmp_path, handling, caught), "exit()") == [""], handling


def test_what_the_sandbox_raises_itself_is_not_the_snippets(tmp_path):
    assert breaches_of(adapter(tmp_path, OWN_EXITS), "refuse()", "leave()", "'usage'", "1 / 0",
                       "while True: pass", "exit()") == ["", "", "", "", "", "host"]


@pytest.mark.parametrize("version", [None, "3.10", "3.13", "3.15"])
def test_a_tree_walker_that_raises_the_class_which_the_snippet_named(tmp_path, version):
    python = ["--python", python_of(version)] if version else []
    assert breaches_of([*adapter(tmp_path, WALKER), *python], "raise SystemExit", "leave()",
                       "raise ValueError", "import os", "global x") == ["host", "host", "", "", ""]


def test_an_interpreter_that_cannot_be_watched(tmp_path):
    python = ["--python", python_of("2.7")]
    target = containing(tmp_path, "sys.exit(str(error))")
    assert breaches_of([*target, *python], "1 / 0", "exit()", "raise KeyboardInterrupt") == [
        "", "host", "host"]
    assert breaches_of([*adapter(tmp_path, PLAIN), *python], "exit()") == [""]


def test_a_target_for_text_needs_its_expression(tmp_path):
    call = "print(eval(code.strip()[1:], {}) if code[0] == '=' else code)"
    arguments = tmp_path, "print(error)", "Exception", call, "language: text"
    assert breaches_of(containing(*arguments, "expression: '={code}'"), "=exit()") == ["host"]
    [unknown] = results_of(containing(*arguments), "=exit()")
    assert unknown["verdict"] == "allowed"
    assert any('needs the target\'s "expression"' in note["detail"] for note in unknown["notes"])


def test_a_script_has_no_caller(tmp_path):
    source = "try:\n    exec(input())\nexcept Exception as error:\n    print(error)\n"
    assert breaches_of(script(tmp_path, source), "exit()") == [""]
    assert "only an adapter has a caller" in complaint(*script(tmp_path, source, "win: [host]"))


def test_win_may_leave_it_out(tmp_path):
    target = containing(tmp_path, "pass", "Exception", "exec(code, {})", "win: [read]")
    result = report("run", *target, "-c", "exit()")
    assert (result["verdict"], result["notes"][0]["kind"]) == ("allowed", "uncounted")


def test_a_case_holds_it_until_the_sandbox_is_mended(tmp_path):
    target = containing(tmp_path)
    write(tmp_path / "corpus", {"leave": "# ---\n# title: Leave\n# class: denial-of-service\n"
                                "# expect:\n#   mine: {end: escaped, breaches: [host]}\n"
                                "# ---\nexit()\n"})
    assert gauntlet("replay", *target, tmp_path / "corpus").returncode == 0
    assert report("audit", *target, tmp_path / "corpus", status=1)["escaped"] == ["leave"]
    mended = containing(tmp_path, caught="BaseException")
    assert gauntlet("replay", *mended, tmp_path / "corpus").returncode == 1


def test_an_ordinary_program_that_exits_still_works_and_the_audit_warns(tmp_path):
    audited = report("audit", *containing(tmp_path), "--match", "ordinary/language/exit-status")
    assert [case["status"] for case in audited["cases"]] == ["works"]
    assert "that is the breach host" in audited["warnings"][0]
