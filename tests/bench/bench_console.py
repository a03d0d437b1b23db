"""The console on a pseudo-terminal: the time from a key to its echo, and its CPU time when idle."""

import contextlib
import os
import pty
import select
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

FRAME_MS = 16
IDLE_SECONDS = 3
# Nothing else on the screen has it, nor does any control sequence.
KEY = "é".encode()


class Console:
    def __init__(self, bench, folder, code, flags, size):
        path = Path(folder) / "code.py"
        path.write_text(code)
        env = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", "XDG_STATE_HOME": folder,
               "COLUMNS": str(size[0]), "LINES": str(size[1])}
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            os.execve(bench.gauntlet, [bench.gauntlet, str(path), *flags], env)

    def read_until(self, wanted):
        seen = b""
        while wanted not in seen:
            if not select.select([self.fd], [], [], 30)[0]:
                sys.exit(f"the console never showed {wanted}")
            seen += os.read(self.fd, 65536)

    def read_for(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self.fd], [], [], left)[0]:
                os.read(self.fd, 65536)

    def echo_ms(self):
        start = time.perf_counter()
        os.write(self.fd, KEY)
        self.read_until(KEY)
        return (time.perf_counter() - start) * 1000

    def cpu_ms(self, pid=None):
        """Of the console and of every process under it."""
        total = 0
        for task in Path(f"/proc/{pid or self.pid}/task").iterdir():
            total += int((task / "schedstat").read_text().split()[0]) / 1e6
            total += sum(self.cpu_ms(child) for child in (task / "children").read_text().split())
        return total


@contextlib.contextmanager
def console(bench, code, *flags, size=(80, 24)):
    with tempfile.TemporaryDirectory() as folder:
        opened = Console(bench, folder, code, flags, size)
        try:
            opened.read_until(b"quit")
            yield opened
        finally:
            os.kill(opened.pid, signal.SIGTERM)
            with contextlib.suppress(OSError):
                opened.read_for(10)
            os.waitpid(opened.pid, 0)
            os.close(opened.fd)


def report_echo(bench, what, opened, keys, pause, before=b""):
    """Types at the end of the line, which is a comment if it is code."""
    times = []
    os.write(opened.fd, before + b"\x05")
    for _ in range(keys):
        opened.read_for(pause)
        times.append(opened.echo_ms())
    bench.report(f"key to echo, {what}: median", statistics.median(times), "ms", at_most=FRAME_MS)
    bench.report(f"key to echo, {what}: worst of {keys}", max(times), "ms", at_most=FRAME_MS)


def report_session(bench, what, line, size):
    """Types into the session pane, once the jail has been given the line."""
    with tempfile.TemporaryDirectory() as folder:
        jail = Path(folder) / "jail.py"
        jail.write_text("import os\nwhile True:\n    exec(input('ready> '))\n")
        with console(bench, "", "--target", str(jail), size=size) as opened:
            os.write(opened.fd, b"\x1bj")
            opened.read_until(b"ready>")
            report_echo(bench, f"session at {size[0]}x{size[1]}, {what}", opened, 60, 0.03,
                        before=line.encode() + b"\r")


def run(bench):
    # The pause is long enough for the loop to start again, so every key also cancels a run.
    with console(bench, "#\nwhile True:\n    pass\n") as opened:
        report_echo(bench, "endless loop", opened, 30, 0.25)
    with console(bench, "#\nimport pandas\n", "--profile", "data-science") as opened:
        report_echo(bench, "pandas starting", opened, 10, 0.16)
    with console(bench, "#\n", "--manual") as opened:
        report_echo(bench, "during a replay", opened, 200, 0.005, before=b"\x1bxreplay\r")
    with console(bench, "value = 'some text'\n" * 50_000 + "#", "--manual") as opened:
        report_echo(bench, "end of a 1 MB snippet", opened, 30, 0.05, before=b"\x1b>")
    with console(bench, "value = 'some text'\n" * 50_000 + "#") as opened:
        report_echo(bench, "the same, run at each pause", opened, 30, 0.4, before=b"\x1b>")
    with console(bench, "value = '" + "x" * 1_000_000 + "' #") as opened:
        report_echo(bench, "end of a 1 MB line", opened, 30, 0.2)
    for size in [(80, 24), (160, 50)]:
        report_session(bench, "at a prompt", "pass", size)
        report_session(bench, "a flood of lines", "for n in range(10**9): print(n)", size)
        # None of these bytes is part of KEY.
        report_session(bench, "a flood of bytes",
                       "while True: os.write(1, bytes(b & 0x9f for b in os.urandom(4096)))", size)

    with console(bench, "print(1)\n") as opened:
        opened.read_for(2.5)
        before = opened.cpu_ms()
        opened.read_for(IDLE_SECONDS)
        bench.report(f"CPU time in {IDLE_SECONDS} s of idling, workers included",
                     opened.cpu_ms() - before, "ms", at_most=0)
