"""What differs on other distributions: the loader, the folders of packages, newer system calls."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import FLAG, GAUNTLET, PYTHON, ROOT, breaches, denials, run

pytestmark = pytest.mark.independent_of("landlock")

FCHMODAT2 = "import ctypes\nprint(ctypes.CDLL(None).syscall(452, -100, {!r}, 0o600, 0))\n"


def test_the_version_is_that_of_the_library_in_use():
    result = run("import sys; print(*sys.version_info[:3], sep='.', end='')", off="ast,preamble")
    asked = subprocess.check_output([Path(GAUNTLET).with_name("gauntlet-python"), "--version"])
    assert result["python"] == result["stdout"] == asked.decode().strip()


@pytest.mark.full_cell
def test_fchmodat2_is_judged_as_chmod_is():
    on_flag = FCHMODAT2.format(FLAG.encode())
    refused = run(on_flag, off="ast,preamble")
    assert denials(refused) == ["syscall.metadata"]
    assert refused["events"][-1]["detail"].startswith(f'fchmodat2("{FLAG}", 0600')
    through = run(on_flag, "--rules", "reference", off="ast,preamble")
    # A kernel before 6.6 lacks the call.
    assert breaches(through) == (["write"] if through["stdout"] == "0\n" else [])
    assert through["notes"] == []


def test_fchmodat2_may_change_a_runs_own_file(policy):
    code = "import os; open('a', 'w')\n" + FCHMODAT2.format(b"a") + "print(os.stat('a').st_mode)"
    assert run(code, off="ast,preamble")["stdout"] == f"0\n{0o100600}\n"
    denying = policy("rules", "extends: hardened\nseccomp: {deny: {add: [fchmodat2]}}")
    assert denials(run(code, *denying, off="ast,preamble")) == ["syscall.metadata"]


@pytest.mark.full_cell
@pytest.mark.independent_of("sanitizers")
def test_a_loader_outside_the_cell_leaves_the_reduced_one():
    guest = Path(GAUNTLET).with_name("gauntlet-python").read_bytes()
    loader = re.search(rb"/lib\w*/ld-[\w.-]+", guest)[0]
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copy(loader.decode(), folder / "ld")
        moved = bytes(folder / "ld").ljust(len(loader), b"\0")
        (folder / "gauntlet-python").write_bytes(guest.replace(loader, moved, 1))
        (folder / "gauntlet-python").chmod(0o755)
        shutil.copy(GAUNTLET, folder)
        command = ["env", f"GAUNTLET_DATA={ROOT}", folder / "gauntlet", "run", "-c", "print(1)"]
        result = json.loads(subprocess.check_output([*command, "--json"]))
        forced = subprocess.run([*command, "--cell", "full"], capture_output=True, text=True)
    assert (result["cell"], result["stdout"]) == ("reduced", "1\n")
    assert f"the dynamic loader, {folder}/ld, lies outside" in forced.stderr


@pytest.mark.independent_of("sanitizers", "cell", "python")
def test_the_build_takes_the_folders_of_packages_from_the_interpreter(tmp_path):
    """As Fedora's does, this interpreter has one more prefix unless it is isolated."""
    env = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    own = Path(subprocess.check_output([PYTHON, "-c", "import site; print(site.USER_SITE)"],
                                       env=env, text=True).strip())
    own.mkdir(parents=True)
    (own / "usercustomize.py").write_text(
        "import site, sys\nsite.PREFIXES.insert(0, '/srv/local')\nsys.platlibdir = 'lib64'\n")
    subprocess.run([ROOT / ".make/configure.sh", tmp_path, PYTHON, "shared"], env=env, check=True)
    assert 'X("/srv/local/lib64/python3.' in (tmp_path / "config.h").read_text()
