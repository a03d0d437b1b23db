"""Killing any of our processes gives a clean restart or a clear error, never a wrong verdict."""

import contextlib
import json
import random
import subprocess
import threading
import time

import pytest

from harness import GAUNTLET, wait_until
from outside import descendants, is_running, kill

pytestmark = pytest.mark.independent_of("landlock", "python")

CASES = [
    ("print(sum(range(200000)))", "allowed", "19999900000\n"),
    ("print('before'); open('/etc/passwd')", "blocked", "before\n"),
    ("def", "invalid", ""),
]


@pytest.mark.parametrize("cell", [pytest.param("full", marks=pytest.mark.full_cell), "reduced"])
def test_processes_killed_at_random_moments(cell, tmp_path):
    chance = random.Random(cell)
    seen = set()
    results = []
    command = [GAUNTLET, "batch", "-j", "2", "--cell", cell, "--off", "ast,preamble"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process, contextlib.ExitStack() as stack:
        # After a failure, the reader would otherwise keep the pipe from being closed.
        stack.callback(process.kill)
        reader = threading.Thread(target=lambda: results.extend(map(json.loads, process.stdout)))
        reader.start()
        sent = 0
        for _ in range(40):
            for _ in range(9):
                print(
                    json.dumps({"id": sent, "code": CASES[sent % 3][0]}),
                    file=process.stdin,
                    flush=True,
                )
                sent += 1
            time.sleep(chance.uniform(0, 0.03))
            living = descendants(process.pid)
            seen.update(living)
            if living:
                kill(chance.choice(sorted(living)))
            wait_until(lambda: len(results) == sent, "the answers")
        process.stdin.close()
        reader.join()

    assert [result["id"] for result in results] == list(range(sent))
    for result in results:
        assert "error" not in result, result
        assert (result["verdict"], result["stdout"]) == CASES[result["id"] % 3][1:], result
    wait_until(lambda: not any(map(is_running, seen)), "every process to end")


def test_a_run_that_is_killed_again_and_again_is_an_error():
    command = [GAUNTLET, "run", "--off", "ast,preamble", "-c", "import time; time.sleep(9)"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None:
            for pid in list(descendants(process.pid))[1:2]:
                kill(pid)
            time.sleep(0.05)
        assert (process.returncode, process.stdout.read()) == (2, "")
        assert "killed" in process.stderr.read()
