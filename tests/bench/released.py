"""A released commit, built beside this one, for the benchmarks that compare the two."""

import subprocess
import sys
from pathlib import Path

FIRST, LATEST = "7d55138", "a158353"


def released_gauntlet(bench, commit=FIRST):
    """The path of its program. It is built on first use, from the repository's history."""
    tree = Path(bench.gauntlet).parent / f"released-{commit}"
    if not (tree / "Makefile").exists():
        archive = subprocess.run(["git", "-C", bench.root, "archive", commit], capture_output=True)
        if archive.returncode:
            sys.exit(f"this benchmark needs a clone that has the commit {commit}: "
                     f"{archive.stderr.decode(errors='replace')}")
        tree.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
    bench.time(["make", "-j2", "-C", tree, "BUILD=build", f"PYTHON={bench.python}"])
    return str(tree / "build" / "gauntlet")
