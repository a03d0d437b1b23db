"""Someone else's sandbox: a jail, a library in its adapter, and one that starts a Python."""

import subprocess
import sys
import tempfile
from pathlib import Path

from pythons import python_of
from targets import adapter
from warm import Batch, Runner

CODE = "print([n * n for n in [1, 2, 3]])"
LIBRARIES = {"restrictedpython": "RestrictedPython", "asteval": "asteval",
             "simpleeval": "simpleeval"}
STARTS_PYTHON = """
import os, subprocess, sys
def run(code, options):
    subprocess.run([sys.executable, "-I", "-c", {setup!r} + code, os.path.dirname(__file__)],
                   check=True)
"""
SETUPS = {
    "a plain interpreter": "",
    "a confined interpreter": (
        "import sys; sys.path.append(sys.argv[1]); import confine; confine.landlock(); "
        "confine.seccomp('socket'); confine.limit('AS', 200 << 20)\n"),
}
UNTRACED = """
import json, os, sys, time
sys.path.append(sys.argv[1])
import adapter
answers = open(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
for code, count in map(json.loads, sys.stdin):
    start = time.perf_counter()
    for _ in range(count):
        adapter.run(code, {})
    print((time.perf_counter() - start) * 1000 / count, file=answers, flush=True)
"""


class Untraced(Runner):
    """The same adapter, in a warm Python outside the cell."""

    def __init__(self, bench, folder):
        super().__init__([bench.python, "-I", "-B", "-c", UNTRACED, folder])

    def back_to_back_ms(self, code, count):
        self.send([code, count])
        return float(self.process.stdout.readline())


def in_process(bench, target, module):
    python = [bench.python, "-I", "-c", f"import {module}"]
    if subprocess.run(python, capture_output=True).returncode:
        sys.exit(f"{bench.python} lacks {module}")
    with Batch(bench, "-j", "1", "--target", target) as batch:
        ms = bench.in_turns(bench.count(15), python=lambda: bench.time(python)[0],
                            batch=lambda: batch.back_to_back_ms(CODE, bench.count(100)))
    bench.compare(f"{target}, batch -j 1", ms["batch"], f"python3 -I importing {module}",
                  ms["python"], at_least=5)


def jail(bench, version):
    """The default Python is taken as it is, and any other from conda-forge."""
    default = bench.time([bench.python, "-V"])[1].startswith(f"Python {version}.")
    python = bench.python if default else python_of(version)
    script = bench.root / "docs" / "examples" / "jail.py"
    with tempfile.TemporaryDirectory() as folder, \
            Batch(bench, "-j", "1", "--target", script, "--python", python) as batch:
        Path(folder, "flag.txt").write_text("FLAG{}")
        ms = bench.in_turns(
            bench.count(15), batch=lambda: batch.back_to_back_ms(CODE, bench.count(100)),
            python=lambda: bench.median_ms([python, "-I", script], 5, stdin=CODE.encode(),
                                           cwd=folder))
    bench.compare(f"a jail in Python {version}, batch -j 1", ms["batch"],
                  f"python{version} -I jail.py", ms["python"], at_least=6)


def own_interpreter(bench, name, setup):
    runs = bench.count(20)
    with tempfile.TemporaryDirectory() as folder, \
            Batch(bench, "-j", "1",
                  *adapter(Path(folder), STARTS_PYTHON.format(setup=setup))) as batch, \
            Untraced(bench, folder) as untraced:
        ms = bench.in_turns(bench.count(15), batch=lambda: batch.back_to_back_ms(CODE, runs),
                            untraced=lambda: untraced.back_to_back_ms(CODE, runs))
    bench.report(f"{name}, untraced", ms["untraced"], "ms")
    bench.report(f"{name}, batch -j 1", ms["batch"], "ms")
    bench.report(f"{name}, over untraced", ms["batch"] / ms["untraced"], "times", at_most=2)


def run(bench):
    for version in ["3.10", "3.11", "3.13"]:
        jail(bench, version)
    for target, module in LIBRARIES.items():
        in_process(bench, target, module)
    for name, setup in SETUPS.items():
        own_interpreter(bench, name, setup)
