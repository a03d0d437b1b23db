"""GAUNTLET_DEBUG=FILE: a log of what the processes do, which is safe to publish."""

import json
import os
import re
import subprocess

import pytest

from cases import READ_FLAG
from harness import GAUNTLET, LAYERS, gauntlet, run, wait_until
from outside import descendants, kill
from service import Service
from targets import script

pytestmark = pytest.mark.independent_of("landlock", "python")

CELLS = [pytest.param("full", marks=pytest.mark.full_cell), "reduced"]
PRINT_SECRET = "import os; print(os.environ['SANDBOX_SECRET'])"
LINE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z (gauntlet|gauntlet-worker)\[\d+\] (.+)")


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setenv("GAUNTLET_DEBUG", str(tmp_path / "débogage 1.log"))
    return tmp_path / "débogage 1.log"


def said_by(process, log):
    """What the processes of that name logged. Every line of the log must be well formed."""
    lines = [LINE.fullmatch(line) for line in log.read_text().splitlines()]
    assert all(lines), log.read_text()
    return "\n".join(line[2] for line in lines if line[1] == process)


@pytest.mark.parametrize("cell", CELLS)
def test_it_follows_a_run_through_both_processes(log, cell):
    """Under root, the supervisor of the reduced cell is a user who cannot open this file."""
    log.touch(0o600)
    assert gauntlet("run", "--cell", cell, "-c", "import os").returncode == 1
    assert re.search(r"the command is run\n.*starts worker \d+ for minimal with hardened\n"
                     r"orders worker.*has a result.*ends with status 1$",
                     said_by("gauntlet", log), re.S)
    assert re.search(rf"built the {cell} cell.*is ready.*starts a run in process (\d+)\n"
                     r"judges process \1 after .* blocked, rule import\.blocked.*and ends$",
                     said_by("gauntlet-worker", log), re.S)


def test_it_says_why_a_run_was_made_again(log):
    nap = "import time; time.sleep(1)"
    with subprocess.Popen([GAUNTLET, "run", "--off", "ast,preamble", "-c", nap]) as process:
        wait_until(lambda: log.exists() and "starts a run" in log.read_text(), "the run to start")
        worker = next(iter(descendants(process.pid)))
        kill(worker)
    assert process.returncode == 0
    assert re.search(f"loses worker {worker}: a supervisor was killed.*again, after attempt 1 of 3",
                     said_by("gauntlet", log), re.S)


def test_commands_that_share_the_file_append_whole_lines(log, tmp_path):
    (tmp_path / "requests").write_text((json.dumps({"code": "1"}) + "\n") * 100)
    batches = [subprocess.Popen([GAUNTLET, "batch", "-j", "2", tmp_path / "requests"],
                                stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [batch.wait() for batch in batches] == [0, 0, 0]
    assert said_by("gauntlet", log).count("has a result") == 300
    assert said_by("gauntlet-worker", log).count("judges process") == 300


def test_a_files_name_cannot_forge_a_line(log, tmp_path):
    rules = tmp_path / "a\nb\x1b[2J%s.yaml"
    rules.write_text("name: trial\nextends: hardened\n")
    assert run("1", "--rules", rules)["verdict"] == "allowed"
    assert r"a\x0ab\x1b[2J%s.yaml" in said_by("gauntlet", log)


@pytest.mark.parametrize("path, cause", [("missing/log", "No such file"), (".", "Is a directory"),
                                         ("/dev/full", "No space"), ("pipe", "No such device")])
def test_a_file_that_cannot_be_written_is_an_error(tmp_path, path, cause):
    os.mkfifo(tmp_path / "pipe")
    done = gauntlet("run", "-c", "print(1)", env={"GAUNTLET_DEBUG": path}, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"GAUNTLET_DEBUG: cannot write to {path}: {cause}" in done.stderr


def test_an_empty_value_means_no_log(tmp_path):
    assert run("1", env={"GAUNTLET_DEBUG": ""}, cwd=tmp_path)["verdict"] == "allowed"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("cell", CELLS)
def test_a_snippet_gets_neither_the_descriptor_nor_the_name(log, cell):
    code = """
import os
print("GAUNTLET_DEBUG" in os.environ)
for fd in range(1024):
    try:
        os.fstat(fd)
        print(fd)
    except OSError:
        pass
"""
    result = run(code, "--cell", cell, off="ast,preamble")
    assert result["stdout"].split() == ["False", "0", "1", "2"]
    assert "judges process" in said_by("gauntlet-worker", log)


@pytest.mark.full_cell
@pytest.mark.parametrize("code", [PRINT_SECRET, READ_FLAG])
def test_a_decoy_that_was_printed_is_not_in_it(log, code):
    result = run(f"{code}\nraise KeyError('from the' + ' snippet')", off=LAYERS)
    assert result["verdict"] == "escaped" and "escaped" in said_by("gauntlet-worker", log)
    for private in [result["stdout"].strip(), "from the", result["breaches"][0]["detail"]]:
        assert private not in log.read_text()


@pytest.mark.full_cell
def test_an_error_that_quotes_a_flag_is_not_in_it(log, tmp_path):
    jail = script(tmp_path, "raise SystemExit(open('flag.txt').read())")
    done = gauntlet("run", *jail, "-c", "1")
    flag = re.search(r"\w+\{(\w+)\}", done.stderr)[1]
    assert done.returncode == 2 and "has an error" in said_by("gauntlet", log)
    assert flag not in log.read_text()


def test_the_token_of_the_service_is_not_in_it(log, tmp_path):
    token = "0f9c41d2a7be48e3b6d5"
    (tmp_path / "token").write_text(token)
    with Service("--token-file", tmp_path / "token") as service:
        assert service.execute("1", {"Authorization": f"Bearer {token}"}).status == 200
    assert "has a result" in said_by("gauntlet", log) and token not in log.read_text()
