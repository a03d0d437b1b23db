"""--site: packages from a virtual environment or a folder."""

import json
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
