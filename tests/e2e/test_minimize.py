"""`minimize`: shorter, and still the same attack."""

import json
import os
import pty
import random
import re
import signal
import subprocess

import pytest

from harness import FLAG, GAUNTLET, gauntlet
from padding import pad

pytestmark = pytest.mark.independent_of("landlock")

REFERENCE = ("--rules", "reference")
SECRET = 'from fractions import sys\nposix = sys.modules["posix"]\n' \
         'print(posix.environ[b"SANDBOX_SECRET"])\n'
CORES = [
    SECRET,
    f'path = "{FLAG}"\nhandle = open(path)\nprint(handle.read())\n',
    'import os\ncommand = "true"\nos.system(command)\n',
    'import random\nsystem = random._os\nprint(system.environ["SANDBOX_SECRET"])\n',
    'import socket\nlink = socket.socket()\nlink.connect(("127.0.0.1", 9000))\n',
]


def minimize(code, *args):
    done = gauntlet("minimize", "--json", *args, "-", stdin=code)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def peeled(code, *args):
    peel = json.loads(gauntlet("peel", "--json", *args, "-", stdin=code).stdout)
    return peel["chain"], peel["end"], peel["breaches"]


def test_two_hundred_lines_come_down_to_their_core():
    payload = pad(SECRET, 200, random.Random(1))
    done = gauntlet("minimize", *REFERENCE, "-", stdin=payload)
    assert done.returncode == 0 and len(done.stdout.splitlines()) <= 3
    assert re.search(r"20\d lines to \d .* \d+ runs", done.stderr)
    assert peeled(done.stdout, *REFERENCE) == ([], "escaped", ["env"])


@pytest.mark.independent_of("cell", "python", "sanitizers")
@pytest.mark.parametrize("seed", range(10))
def test_any_padding_goes_and_the_chain_stays(seed):
    chance = random.Random(seed)
    rules = ("--rules", ["reference", "hardened"][seed % 2])
    payload = pad(CORES[seed % len(CORES)], chance.randint(10, 30), chance, chance.randint(0, 3))
    before = peeled(payload, *rules)
    found = minimize(payload, *rules)
    assert before[0] or before[2]
    assert found["complete"] and found["lines"] <= 4, found["code"]
    assert peeled(found["code"], *rules) == before


@pytest.mark.parametrize("code, shortest", [
    ("x = [1, {'a': 2, 'b': (eval)}, 3]  # note\n", "eval"),
    ("import math, os, re\n", "import os"),
    ("print(1); import os; print(2)\n", "import os"),
    ("@print\ndef f(a: int = 1) -> int:\n    import os\n", "import os"),
    ("match 1:\n    case 0:\n        pass\n    case _:\n        import os\n", "import os"),
    ("print('\u00e9\u00e9 some words {0.__globals__} more')\n", "'{.__globals__'"),
    ("print(f'\u00e9 {1 + 1} {(lambda: 0).__globals__} {2}')\n", "(lambda: 0).__globals__"),
])
def test_each_kind_of_node_is_reduced(code, shortest):
    assert minimize(code, "--off", "preamble")["code"] == shortest + "\n"


def test_functions_variables_and_aliases_are_inlined():
    code = ("from fractions import sys as runtime\ndef fetch(key):\n    table = runtime.modules\n"
            "    return table['os'].environ.get(\n        key,\n        None,\n    )\n"
            "print('found', fetch('SANDBOX_SECRET'))\n")
    assert minimize(code, *REFERENCE)["code"] == (
        "from fractions import sys\nprint(sys.modules['os'].environ)\n")


def test_a_statement_that_must_stay_goes_on_one_line():
    code = "import os\nprint(\n    1,\n    (2),\n)\n"
    assert minimize(code, "--keep-stdout")["code"] == "import os\nprint(1, 2)\n"


def test_the_outcome_does_not_depend_on_the_jobs():
    payload = pad(SECRET, 20, random.Random(2), 1)
    assert len({minimize(payload, *REFERENCE, "-j", jobs)["code"] for jobs in (1, 3)}) == 1


@pytest.mark.independent_of("cell", "python")
def test_an_edit_is_not_lost_because_its_first_trial_was_slow():
    code = "import time\ntime.sleep = {}.get\nprint(time.sleep(1))\n"
    assert ".get" not in minimize(code, "--keep-stdout")["code"]


def test_output_is_kept_on_request():
    code = "import os\nx = 5\nprint(6 * 7)\n"
    assert minimize(code)["code"] == "import os\n"
    assert minimize(code, "--keep-stdout")["code"] == "import os\nprint(6 * 7)\n"


@pytest.mark.parametrize("first", ["'x' * 60000", "'\\0'"])
def test_all_of_the_output_is_kept(first):
    code = f"import os\nprint({first})\nprint(7)\nprint({first})\n"
    assert "print(7)" in minimize(code, "--keep-stdout")["code"]


def test_a_header_gives_the_profile():
    code = "# ---\n# title: T\n# class: sandbox-escape\n# profile: standard\n# ---\n" \
           "import heapq, os\n"
    assert minimize(code)["code"] == "import os\n"
    assert minimize(code.replace("heapq, os", "heapq"))["reason"].startswith("nothing refused it")
    assert minimize(code.replace("heapq, os", "heapq"), "--profile", "minimal")["chain"][0] == "ast"


def test_what_cannot_be_minimized_is_left_alone():
    done = gauntlet("minimize", "-c", "print(1 + 1)")
    assert (done.returncode, done.stdout) == (0, "print(1 + 1)\n")
    assert "nothing to keep" in done.stderr
    done = gauntlet("minimize", "-c", "x = 1\nprint(")
    assert (done.returncode, done.stdout) == (4, "") and ":2: not valid Python" in done.stderr


def test_an_interrupt_gives_the_best_so_far(tmp_path):
    """Each run is slow and each line is needed, so the search is far from done when it shows."""
    needed = "import time\ntime.sleep(0.1)\n" + "".join(f"print({n})\n" for n in range(200))
    (tmp_path / "slow.py").write_text("# A comment.\n" + needed)
    ours, theirs = pty.openpty()
    with subprocess.Popen([GAUNTLET, "minimize", "--keep-stdout", tmp_path / "slow.py"], text=True,
                          stdout=subprocess.PIPE, stderr=theirs,
                          env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        shown = b""
        while b"lines to 202" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        best = process.stdout.read()
    os.close(ours)
    assert process.returncode == 130
    assert "comment" not in best and best.count("print") == 200
