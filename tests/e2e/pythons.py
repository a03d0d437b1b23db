"""Real interpreters of other versions, for the tests of --python."""

import functools
import subprocess
from pathlib import Path

from harness import ROOT, cannot_check


@functools.cache
def provide(version):
    return subprocess.run([ROOT / ".make" / "pythons.sh", version], capture_output=True, text=True)


def python_of(version):
    """The path of that Python, such as "3.10". The first test to ask for it has it installed."""
    done = provide(version)
    if done.returncode:
        cannot_check(done.stderr.strip().splitlines()[-1])
    return Path(done.stdout.strip())


def venv_of(version, folder, *options):
    """Makes a virtual environment, and gives its python and its folder of packages."""
    subprocess.run([python_of(version), "-m", "venv", "--without-pip", *options, folder],
                   check=True)
    return folder / "bin" / "python", folder / "lib" / f"python{version}" / "site-packages"
