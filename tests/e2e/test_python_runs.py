"""A target really runs in the Python that was chosen, on each way of choosing one."""

import pytest

from cases import ordinary, report, statuses, write
from harness import breaches, gauntlet, run
from pythons import python_of, venv_of
from targets import PLAIN, adapter, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "python")]

ECHO = "print(eval(input()))\n"
VERSION = "__import__('sys').version.split()[0]"


def path_to(version):
    return {"PATH": str(python_of(version).parent)}


@pytest.mark.parametrize("version", ["3.10", "3.13", "3.15"])
def test_the_result_names_the_version_that_ran(tmp_path, version):
    result = run(VERSION, *script(tmp_path, ECHO), "--python", version, env=path_to(version))
    assert result["stdout"] == f"{result['python']}\n" and result["python"].startswith(version)


def test_a_python_2_script_runs_in_python_2(tmp_path):
    result = run(f"{VERSION}, open('flag.txt').read()", *script(tmp_path, "print input()\n"),
                 env=path_to("2.7"))
    assert result["stdout"].startswith(f"('{result['python']}',") and "leak" in breaches(result)
    assert result["python"].startswith("2.7.")


def test_a_cases_modules_are_looked_for_in_its_virtual_environment(tmp_path):
    python, packages = venv_of("3.13", tmp_path / "venv")
    write(packages, {"mine": ""})
    cases = write(tmp_path / "cases", {"own": ordinary("needs: {modules: [mine]}"),
                                       "embedded": ordinary("needs: {modules: [numpy]}")})
    replayed = report("replay", *adapter(tmp_path, f"import mine\n{PLAIN}"), "--python", python,
                      "--update", cases)
    assert statuses(replayed) == {"own": "passed", "embedded": "skipped"}


def test_each_side_of_a_diff_has_its_own_unless_the_flag_names_one(tmp_path):
    sides = [adapter(tmp_path / version, PLAIN, f"python: {version}")[1]
             for version in ["3.13", "3.10"]]
    program = ordinary().replace("print(", "import tomllib\nprint(")
    cases = write(tmp_path / "cases", {"toml": program})
    env = {"PATH": ":".join(path_to(version)["PATH"] for version in ["3.13", "3.10"])}
    [change] = report("diff", *sides, cases, env=env)["changes"]
    assert (change["id"], change["regression"]) == ("toml", True)
    assert report("diff", *sides, cases, "--python", "3.13", env=env)["changes"] == []


def test_a_piped_jail_runs_in_it(tmp_path):
    done = gauntlet("play", "--pipe", *script(tmp_path, ECHO), "--python", python_of("3.10"),
                    stdin=f"{VERSION}\n")
    assert done.stdout.startswith("3.10."), done.stderr
