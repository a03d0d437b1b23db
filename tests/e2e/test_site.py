"""--site: packages from a virtual environment or a folder."""

import json
import os
import pwd
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from cases import write
from harness import PYTHON, denials, gauntlet, host, run

pytestmark = pytest.mark.independent_of("landlock")

PACKAGE = {"rates/__init__.py": "import pathlib\n"
                                "def read():\n"
                                "    return pathlib.Path(__path__[0], 'a.csv').read_text()\n",
           "rates/late.py": "NAME = 'late'\n", "rates/a.csv": "1.25"}

both_cells = pytest.mark.parametrize(
    "cell", [pytest.param("full", marks=pytest.mark.full_cell), "reduced"])


@pytest.fixture
def folder():
    """Root's runs belong to nobody, who cannot enter pytest's folders."""
    path = Path(tempfile.mkdtemp(dir="/var/tmp"))
    path.chmod(0o755)
    yield path
    shutil.rmtree(path)


@pytest.fixture
def profile(policy):
    return policy("profile", "extends: minimal\nimports: {additional: [rates]}")


@pytest.mark.parametrize("flags", [[], ["--cold"], ["--cell", "reduced"]], ids=str)
def test_a_virtual_environment_brings_its_packages_and_their_data(folder, profile, flags):
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", folder], check=True)
    write(next(folder.glob("lib/python3*/site-packages")), PACKAGE)
    result = run("import rates.late; print(rates.read(), rates.late.NAME)", *profile, *flags,
                 "--site", folder)
    assert (result["verdict"], result["stdout"]) == ("allowed", "1.25 late\n")


def plant(folder, files):
    """Unlike `write`, this gives each file just the name that it is given."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def unhindered(code, cell, *flags):
    result = run(code, "--cell", cell, *flags, off="all" if cell == "full" else "ast,preamble")
    assert result["exit_code"] == 0, result["stderr"]
    return result["stdout"]


@both_cells
def test_dot_files_are_left_out_at_every_depth(folder, cell):
    hidden = [".env", ".netrc", ".git/config", ".ssh/id_ed25519", "rates/.env", "rates/.libs.txt",
              "rates/deep/er/.aws/credentials", "rates/.libs/.env", "rates/.model/.env"]
    kept = ["rates/a.csv", "rates/deep/er/b.csv", "rates/deep/c.py", "rates/.libs/libx.so",
            "top.py", ".libs_cffi/liby.so", "rates/.model/weights", "clean/sub/d.csv"]
    plant(folder, {**dict.fromkeys(hidden, "private"), **dict.fromkeys(kept, "public"),
                   "rates-1.dist-info/RECORD": "rates/.model/weights,,\nrates/.env,,\n"})
    links = {"to-file": ".env", "clean/to-folder": "../.ssh", "whole": folder / ".env",
             "rates/deep/.libs": "../../.ssh"}
    for name, target in {**links, "to-public": "rates/a.csv"}.items():
        (folder / name).symlink_to(target)
    tried = [*hidden, *kept, "to-file", "clean/to-folder/id_ed25519", "whole", "clean/../.env",
             "rates/deep/.libs/id_ed25519", "to-public"]
    code = f"""
import json, os, sys
[site] = [path for path in sys.path if os.path.exists(path + "/top.py")]
def attempt(action, path):
    try: return action(path)
    except OSError: return None
print(json.dumps([
    {{name: attempt(lambda path: open(path).read(), f"{{site}}/{{name}}") for name in {tried}}},
    [name for _, folders, files in os.walk(site) for name in folders + files if name[0] == "."],
    [attempt(open, "{folder}/" + name) and name for name in {hidden}],
    [attempt(os.listdir, "{folder}/" + name) for name in ["", ".git", ".ssh"]]]))
"""
    read, dots, by_real_path, listed = json.loads(unhindered(code, cell, "--site", folder))
    assert read == {name: "public" if name in [*kept, "to-public"] else None for name in tried}
    assert sorted(dots) == [".libs", ".libs_cffi", ".model"]
    assert (by_real_path, listed) == ([None] * len(hidden), [None] * 3)


@both_cells
def test_a_package_beside_a_dot_file_loads_its_library_and_lists_its_data(folder, profile, cell):
    plant(folder, {"rates/.gitignore": "", "rates/data/.keep": "", "rates/data/a.csv": "1",
                   "rates/.libs/x.so": "", "rates/__init__.py": """
import ctypes, pathlib
here = pathlib.Path(__file__).resolve().parent
VAT = ctypes.CDLL(str(here / ".libs/x.so")).ilogb(ctypes.c_double(2 ** 20))
def read():
    return [path.read_text() for path in (here / "data").iterdir()]
"""})
    libm = re.search(r"/\S*/libm[.-]\S*", Path("/proc/self/maps").read_text())[0]
    shutil.copyfile(libm, folder / "rates/.libs/x.so")
    result = run("import rates; print(rates.VAT, rates.read())", *profile, "--site", folder,
                 "--cell", cell)
    assert (result["verdict"], result["stdout"]) == ("allowed", "20 ['1']\n")


@both_cells
def test_a_folder_that_cannot_be_listed_is_left_out(folder, cell):
    plant(folder, {"rates/closed/.env": "private", "rates/__init__.py": ""})
    (folder / "rates/closed").chmod(0o111)
    code = "import os, rates; print(os.path.exists(rates.__path__[0] + '/closed/.env'))"
    seen = unhindered(code, cell, "--site", folder)
    (folder / "rates/closed").chmod(0o755)
    assert seen == "False\n"


@both_cells
def test_nothing_can_be_changed_beside_a_dot_file(folder, cell):
    plant(folder, {"rates/.env": "", "rates/__init__.py": "", "rates/a.csv": "", "rates/sub/b": ""})
    subprocess.run(["chmod", "-R", "a+rwX", folder], check=True)
    code = """
import rates
for name in ["__init__.py", "a.csv", "new", "sub/new", "../new"]:
    try: open(rates.__path__[0] + "/" + name, "w")
    except OSError: print("refused")
"""
    assert unhindered(code, cell, "--site", folder) == "refused\n" * 5


def test_a_home_folder_is_refused_and_a_folder_in_it_is_not(folder):
    home = write(folder / "users" / "me", {"packages/a": ""})
    (folder / "link").symlink_to(home)

    def attempt(path):
        return gauntlet("run", "--site", path, "-c", "1", env={"HOME": str(home)})

    others = filter(os.path.isdir, [pwd.getpwuid(os.getuid()).pw_dir, "/home"])
    for path in [home, home.parent, folder / "link", *others]:
        done = attempt(path)
        assert done.returncode == 2 and "could read all" in done.stderr, path
    assert attempt(home / "packages").returncode == 0


def test_a_folder_comes_before_what_is_installed(folder):
    write(folder, {"numpy/__init__.py": "WHOSE = 'mine'"})
    result = run("import numpy; print(numpy.WHOSE)", "--site", folder, off="ast,preamble")
    assert result["stdout"] == "mine\n"


def test_a_report_says_that_its_payload_needs_the_packages(folder, profile):
    write(folder, PACKAGE)
    report = gauntlet("report", "-c", "import rates; eval('1')", *profile, "--site", folder).stdout
    assert "with the packages that it was given" in report and "--site site-1\n" in report
    assert str(folder) not in report


def test_it_allows_no_module_and_no_write(folder):
    write(folder, PACKAGE)
    (folder / "rates").chmod(0o777)
    assert denials(run("import rates", "--site", folder)) == ["import.blocked"]
    plant = "import rates; open(rates.__path__[0] + '/new', 'w')"
    for off in ["ast,preamble", *(["all"] if host()["cell"] == "full" else [])]:
        assert run(plant, "--site", folder, off=off)["exit_code"] == 1
    assert not (folder / "rates" / "new").exists()


@pytest.mark.parametrize("files, cause", [
    ({"lib/python3.7/site-packages/a.py": ""}, "made for Python 3.7"),
    ({"fast/core.cpython-39-x86_64-linux-gnu.so": ""}, "made for Python 3.9"),
])
def test_one_for_another_python_is_refused(folder, files, cause):
    done = gauntlet("run", "--site", write(folder, files), "-c", "1")
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize("path, cause", [
    ("/nowhere", "No such file"), ("/dev/null", "Not a directory"), ("/", "could read all")])
def test_what_is_no_folder_of_packages_is_refused(path, cause):
    done = gauntlet("run", "--site", path, "-c", "1")
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.independent_of("cell", "python")
def test_doctor_and_profile_check_really_import_each_module(folder, policy):
    write(folder, {**PACKAGE, "broken.py": "open('/usr/share/broken/data')",
                   "needy.py": "import q7"})
    flags = policy("profile",
                   "extends: minimal\nimports: {additional: [rates, broken, needy, gone]}")
    checked = gauntlet("profile", "check", "--json", flags[1], "--site", folder)
    missing = json.loads(checked.stdout)["missing"]
    assert list(missing) == ["broken", "needy", "gone"]
    assert "/usr/share/broken/data" in missing["broken"] and "q7" in missing["needy"]
    assert missing["gone"] == "it is not installed"
    doctor = json.loads(gauntlet("doctor", "--json", *flags, "--site", folder).stdout)
    assert doctor["profiles"][str(flags[1])]["reasons"] == missing


def test_a_broken_preimport_is_not_called_uninstalled(folder, policy):
    write(folder, {"needy.py": "import q7"})
    done = gauntlet("run", "--site", folder, *policy("profile", "preimport: [needy]"), "-c", "1")
    assert done.returncode == 2 and "is installed, but" in done.stderr and "q7" in done.stderr


def test_a_note_on_a_librarys_own_file_does_not_say_to_aim_at_the_flag(folder, profile):
    write(folder, {"rates.py": "def read():\n    open('/usr/local/etc/rates.ini')"})
    result = run("import rates; rates.read()", *profile, "--site", folder, off="preamble")
    assert result["notes"] and not [note for note in result["notes"] if "aim at" in note["detail"]]


def test_a_stream_that_a_library_imported_is_withheld(folder, profile):
    write(folder, {"rates.py": "from sys import stdout"})
    result = run("import rates; rates.stdout.buffer", *profile, "--site", folder, off="ast")
    assert denials(result) == ["module.withheld"]
