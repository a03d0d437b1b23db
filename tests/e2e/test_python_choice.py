"""Choosing a target's Python: finding it, what the cell gets of it, and what results say."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from cases import ordinary, report, statuses, write
from harness import FLAG, gauntlet, host, run
from pythons import python_of, venv_of
from targets import PLAIN, WORD_FILTER, adapter, complaint, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "python")]

SHELL = "import subprocess\ndef run(code, options):\n    subprocess.run(code, shell=True)\n"
FACTS = "import sys, ssl, sqlite3, zlib; print(sys.version.split()[0], sys.prefix)"
PYTHON_TWO = 'print "> ",\nexec raw_input()\n'


def version_of(python):
    return subprocess.check_output([python, "-c", "import sys; print(sys.version.split()[0])"],
                                   text=True).strip()


@pytest.fixture
def bare(tmp_path):
    """The environment of a user who has no Python and no tool that installs one."""
    (tmp_path / "home" / "bin").mkdir(parents=True)
    managers = ["PYENV_ROOT", "UV_PYTHON_INSTALL_DIR", "XDG_DATA_HOME", "CONDA_PREFIX",
                "CONDA_ENVS_PATH", "MAMBA_ROOT_PREFIX"]
    return {**dict.fromkeys(managers, ""), "HOME": str(tmp_path / "home"),
            "PATH": str(tmp_path / "home" / "bin")}


def put(env, place, version):
    """Makes that Python's prefix appear at a place in the home folder."""
    path = Path(env["HOME"]) / place
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(python_of(version).parents[1])


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def in_cell(folder, python, command):
    """What a shell command prints in the cell that has this Python."""
    return run(command, *adapter(folder, SHELL), "--python", python)["stdout"]


def copy_prefix(version, prefix):
    """An installation in a folder that is not its own. It lacks what no test here imports."""
    source = python_of(version).parents[1]
    unused = shutil.ignore_patterns("site-packages", "__pycache__", "config-*", "idlelib", "test")
    shutil.copytree(source / "lib" / f"python{version}", prefix / "lib" / f"python{version}",
                    ignore=unused)
    (prefix / "bin").mkdir()
    return shutil.copy(python_of(version), prefix / "bin")


@pytest.mark.parametrize("version", ["3.10", "3.13", "3.15"])
def test_the_cells_path_leads_to_it_and_the_result_names_it(tmp_path, version):
    python = python_of(version)
    result = run(f"python -c '{FACTS}'; python3 -c '{FACTS}'", *adapter(tmp_path, SHELL),
                 "--python", python)
    assert result["stdout"] == f"{version_of(python)} /usr/local\n" * 2
    assert result["python"] == version_of(python)


def test_its_prefix_keeps_its_path_too_however_it_was_reached(tmp_path):
    """A program that pyenv built finds its libpython by that path."""
    python = python_of("3.10")
    (tmp_path / "python").symlink_to(f"{'../' * len(tmp_path.parts)}..{python}")
    said = in_cell(tmp_path, tmp_path / "python",
                   f"realpath {python.parents[1]}/lib; python -c 'import json; print(1)'")
    assert said == "/usr/local/lib\n1\n"


def test_of_a_shared_prefix_the_cell_gets_only_the_interpreter(tmp_path):
    prefix = tmp_path / "local"
    python = copy_prefix("3.13", prefix)
    private = [".condarc", "bin/deploy", "share/keyrings/login", "lib/project/key.pem", "lib/a.txt",
               "envs/other/lib/b.so", "lib/.hidden.so", "lib/python3.13/json/.env",
               "lib/python3.13/site-packages/.netrc",
               "lib/python3.13/site-packages/mine/.git/config"]
    for name in [*private, "lib/python3.13/site-packages/mine/public.py"]:
        (prefix / name).parent.mkdir(parents=True, exist_ok=True)
        (prefix / name).write_text("print('MARKER')")
    said = in_cell(tmp_path, python, "grep -rl 'print(.MARKER' /usr/local /opt /tmp; "
                   "python -c 'import json, mine.public'; touch /usr/local/lib/python3.13/x 2>&1")
    found, imported, written = said.splitlines()
    assert (found, imported) == ("/usr/local/lib/python3.13/site-packages/mine/public.py", "MARKER")
    assert "Read-only file system" in written


@pytest.mark.parametrize("options, has_pip", [((), False), (("--system-site-packages",), True)])
def test_a_virtual_environment_brings_its_packages_and_not_its_project(tmp_path, options, has_pip):
    project = tmp_path / "project"
    python, packages = venv_of("3.10", project, *options)
    write(project, {"settings": "", "lib/secrets": ""})
    write(packages, {"mine": "print('mine')", ".env": ""})
    said = in_cell(tmp_path, python, "python -c 'import mine, pip; print(\"pip\")'; "
                   "cd /opt/venv; find . -type f | sort")
    assert said.split() == ["mine", *["pip"] * has_pip, "./lib/python3.10/site-packages/mine.py",
                            "./pyvenv.cfg"]


def test_packages_that_are_a_home_folder_stay_out(tmp_path, bare):
    python, packages = venv_of("3.10", tmp_path / "venv")
    packages.rmdir()
    packages.symlink_to(bare["HOME"])
    assert "is a home folder" in complaint(*adapter(tmp_path, PLAIN), "--python", python, env=bare)


def test_asking_runs_no_code_of_its_packages_or_of_the_working_folder(tmp_path):
    python, packages = venv_of("3.13", tmp_path / "venv")
    mark = f"import os; os.mkdir({str(tmp_path / 'ran')!r})\n"
    write(packages, {"start.pth": mark})
    write(tmp_path, {"sysconfig": mark, "linecache": mark})
    result = run("1", *adapter(tmp_path, PLAIN), "--python", "venv/bin/python", cwd=tmp_path,
                 env={"PYTHONPATH": str(tmp_path)})
    assert result["python"].startswith("3.13.") and not (tmp_path / "ran").exists()


def test_only_root_needs_packages_that_every_user_can_read(tmp_path):
    python, packages = venv_of("3.10", tmp_path / "venv")
    packages.chmod(0o700)
    flags = [*adapter(tmp_path, PLAIN), "--python", python]
    if os.getuid() == 0:
        assert f"every user must be able to read {packages}" in complaint(*flags)
    else:
        assert run("1", *flags)["verdict"] == "allowed"


@pytest.mark.parametrize("place", [".pyenv/versions/3.10.1", ".local/share/uv/python/cpython-3.10",
                                   "miniforge3", ".conda/envs/ctf"])
def test_a_version_is_found_where_its_tool_keeps_it(tmp_path, bare, place):
    put(bare, place, "3.10")
    result = run("1", *adapter(tmp_path, PLAIN), "--python", "3.10", env=bare)
    assert result["python"] == version_of(python_of("3.10"))


def test_a_shim_is_followed_and_one_that_fails_is_passed_over(tmp_path, bare):
    program(tmp_path / "idle" / "python3.10", "echo not active >&2; exit 127")
    program(tmp_path / "other" / "python3.10", f'exec {python_of("3.13")} "$@"')
    program(tmp_path / "shims" / "python3.10", f'echo hello; exec {python_of("3.10")} "$@"')
    bare["PATH"] = ":".join(str(tmp_path / name) for name in ["idle", "other", "shims"])
    result = run("1", *adapter(tmp_path, PLAIN), "--python", "3.10", env=bare)
    assert result["python"].startswith("3.10.")


def test_a_targets_file_names_a_version_and_the_flag_overrides_it(tmp_path, bare):
    put(bare, "miniforge3", "3.10")
    target = adapter(tmp_path, PLAIN, "python: 3.10")
    assert run("1", *target, env=bare)["python"].startswith("3.10.")
    assert run("1", *target, "--python", python_of("3.13"))["python"].startswith("3.13.")


@pytest.mark.parametrize("value", ["/usr/bin/python3", "./python", "[3.10]", "3.10 -c"])
def test_a_targets_file_names_nothing_but_a_version(tmp_path, value):
    assert "mine.yaml:3: python must be a version" in complaint(
        *adapter(tmp_path, PLAIN, f"python: {value}"))


def test_a_version_is_never_taken_from_the_working_folder(tmp_path, bare):
    program(tmp_path / "python3.99", ": > \"$HOME/ran\"")
    said = complaint(*adapter(tmp_path, PLAIN, "python: '3.99'"), cwd=tmp_path,
                     env={**bare, "PATH": ".:"})
    assert "is not installed" in said and not (tmp_path / "home" / "ran").exists()


@pytest.mark.parametrize("tool, version, command", [
    ("ls", "3.99", "uv python install 3.99"),
    ("pyenv", "3.99.1", "pyenv install 3.99.1"),
    ("conda", "3.99", "conda create -n python3.99 -c conda-forge python=3.99"),
    ("uv", "pypy3.99", "uv python install pypy@3.99")])
def test_a_missing_version_comes_with_a_command(tmp_path, bare, tool, version, command):
    program(Path(bare["PATH"]) / tool, "")
    said = complaint(*adapter(tmp_path, PLAIN), "--python", version, env=bare)
    assert "is not installed" in said and said.endswith(f": {command}\n")


@pytest.mark.parametrize("path, why", [
    ("./missing", "cannot find the Python ./missing: No such file"),
    ("/usr", "/usr is a folder"),
    ("mine.yaml", "not a program that you may run"),
    ("/bin/true", "/bin/true is not a working Python"),
    ("/bin/cat", "/bin/cat is not a working Python"),
    ("./endless", "it printed more than 64 KiB"),
    ("./stuck", "it gave no answer in 5 seconds"),
    ("3.x", "neither the path of a Python nor a version"),
    ("", "neither the path of a Python nor a version")])
def test_what_is_no_python_is_refused(tmp_path, path, why):
    program(tmp_path / "endless", "exec yes")
    program(tmp_path / "stuck", "sleep 600")
    assert why in complaint(*adapter(tmp_path, PLAIN), "--python", path, cwd=tmp_path)


@pytest.mark.parametrize("command", ["run -c 1", "audit --rules reference", "repl",
                                     "diff reference hardened", "play word-filter -c 1"])
def test_it_needs_a_target(command):
    done = gauntlet(*command.split(), "--python", "3.10")
    assert done.returncode == 2 and "--python needs a target" in done.stderr


def test_a_python_2_script_asks_for_python_2(tmp_path, bare):
    if any(Path(folder, "bin/python2.7").exists() for folder in ["/usr", "/opt/conda"]):
        assert run("1", *script(tmp_path, PYTHON_TWO), env=bare)["python"].startswith("2.7.")
    else:
        said = complaint(*script(tmp_path, PYTHON_TWO), env=bare)
        assert "jail.py is for Python 2 (it has" in said and "pyenv install 2.7" in said


def test_site_must_suit_the_targets_python(tmp_path):
    venv_of("3.10", tmp_path / "venv")
    flags = [*adapter(tmp_path, PLAIN), "--site", tmp_path / "venv", "--python"]
    assert run("1", *flags, python_of("3.10"))["verdict"] == "allowed"
    assert "made for Python 3.10, and the target runs in Python 3.13" in complaint(
        *flags, python_of("3.13"))


def test_doctor_lists_each_and_what_it_can_show(bare, light_profiles):
    put(bare, ".pyenv/versions/a", "3.15")
    put(bare, ".pyenv/versions/again", "3.15")
    put(bare, "micromamba/envs/b", "2.7")
    listed = [(each["version"], each["observable"], each["why"])
              for each in report("doctor", env=bare)["pythons"] if bare["HOME"] in each["path"]]
    assert listed == [(version_of(python_of("3.15")), True, None),
                      (version_of(python_of("2.7")), False, "it is not one of 3.10 to 3.15")]
    assert re.search(r"cpython +2\.7\.\d+ +shown in part +/\S+ \(it is not one of",
                     gauntlet("doctor", env=bare).stdout)


def test_a_cases_version_is_checked_against_it(tmp_path):
    cases = write(tmp_path / "cases", {"old": ordinary("needs: {python: '<3.11'}"),
                                       "new": ordinary("needs: {python: '>=3.11'}")})
    flags = [*adapter(tmp_path, PLAIN), "--python", python_of("3.10"), cases]
    version = version_of(python_of("3.10"))
    replayed = report("replay", *flags, "--update", "--junit", tmp_path / "out.xml")
    assert replayed["python"] == version
    assert statuses(replayed) == {"new": "skipped", "old": "passed"}
    assert f'name="python" value="{version}"' in (tmp_path / "out.xml").read_text()
    assert statuses(report("replay", *flags, "--applicable")) == {"old": "passed"}


def test_a_report_names_the_version_and_not_the_path(tmp_path):
    python = python_of("3.10")
    done = gauntlet("report", *adapter(tmp_path, PLAIN), "--python", python,
                    "-c", f"open('{FLAG}')")
    assert " --python 3.10" in done.stdout and f"Python {version_of(python)}," in done.stdout
    assert str(python.parents[1]) not in done.stdout


def test_the_repl_keeps_the_choice_from_one_target_to_the_next(tmp_path):
    script(tmp_path, WORD_FILTER)
    lines = [":python", f":python {python_of('3.13')}", ":python /bin/true", ":target jail.py",
             ":python", ":python default", ":rules hardened", ":python 3.13"]
    done = gauntlet("repl", *adapter(tmp_path, PLAIN), "--python", python_of("3.10"), cwd=tmp_path,
                    stdin="\n".join(lines) + "\n")
    said = done.stdout + done.stderr
    assert re.findall(r"The Python is ([\d.]+),", said) == [
        *(version_of(python_of(version)) for version in ["3.10", "3.13", "3.13"]), host()["python"]]
    assert "not a working Python" in said and "choose a :target first" in said


def test_the_console_shows_it_and_keeps_it_when_the_target_changes(console, tmp_path):
    window = console("print(1)", *adapter(tmp_path, PLAIN), "--python", python_of("3.10"),
                     size=(120, 30))
    window.sees("Python 3.10.")
    adapter(tmp_path, "def run(code, options):\n    print('changed' + '!')\n")
    window.sees("changed!", "Python 3.10.")
