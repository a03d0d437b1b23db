"""Runs a command with a terminal for its output."""

import contextlib
import os
import pty
import subprocess

from harness import GAUNTLET


def on_terminal(*args, env=None):
    """All that reached the terminal, as text."""
    ours, theirs = pty.openpty()
    with subprocess.Popen([GAUNTLET, *map(str, args)], stdin=subprocess.DEVNULL, stdout=theirs,
                          stderr=theirs, env={**os.environ, "TERM": "xterm", **(env or {})}):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    return shown.decode()
