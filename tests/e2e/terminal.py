"""A real terminal for the console's and the REPL's tests: tmux, on a private socket."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from harness import GAUNTLET, wait_until
from outside import descendants, is_running

SHELL_PROMPT = "shell$"


class Terminal:
    """One window with an interactive shell in it, so that job control is as a user has it."""

    def __init__(self, folder, size=(80, 24), env=None):
        # A socket's path must be short, which a test's own folder is not.
        self.private = Path(tempfile.mkdtemp(prefix="gauntlet-tmux-"))
        self.env = {**os.environ, "LANG": "C.UTF-8", "LC_ALL": "", "LC_CTYPE": "", "VISUAL": "",
                    "HOME": str(self.private), "TMUX": ""}
        settings = {"PS1": SHELL_PROMPT + " ", **(env or {})}
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", size[0], "-y", size[1],
                  "-c", folder, "env", *(f"{name}={value}" for name, value in settings.items()),
                  "bash", "--norc", "--noediting")
        self.shell = self.ask("pane_pid")
        self.sees(SHELL_PROMPT)

    def tmux(self, *args, stdin=None):
        command = ["tmux", "-u", "-S", self.private / "socket", *args]
        return subprocess.run(list(map(str, command)), env=self.env, input=stdin, check=True,
                              stdout=subprocess.PIPE).stdout.decode()

    def hang_up(self):
        """Takes the terminal away, as closing its window does."""
        # The server may be gone before it has answered.
        with contextlib.suppress(subprocess.CalledProcessError):
            self.tmux("kill-server")
        self.shell = None

    def close(self):
        if self.shell:
            self.end_program()
            self.hang_up()
        shutil.rmtree(self.private, ignore_errors=True)

    def end_program(self):
        """Left to a hang-up, its SIGCONT would have LeakSanitizer waiting for ever."""
        for pid in list(descendants(self.shell))[:1]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)
                os.kill(pid, signal.SIGTERM)
            wait_until(lambda: not is_running(pid), "the program to end")

    def start(self, *args):
        """Runs Gauntlet from the shell, which prints its status afterwards."""
        self.line(f"clear; {shlex.join([GAUNTLET, *map(str, args)])}; echo status=$?")

    def pid(self):
        """Of the program that the shell is running."""
        return int(subprocess.check_output(["pgrep", "-P", self.shell]))

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def line(self, text):
        self.type(text + "\r")

    def command(self, text):
        self.line("\x1bx" + text)

    def paste(self, text, marked=True):
        self.tmux("load-buffer", "-", stdin=text.encode())
        self.tmux("paste-buffer", *(["-p"] if marked else []))

    def resize(self, columns, lines):
        self.tmux("resize-window", "-x", columns, "-y", lines)

    def ask(self, variable):
        return self.tmux("display-message", "-p", f"#{{{variable}}}").strip()

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def sees(self, *wanted, without=None):
        """Waits for one screen with all these texts or compiled patterns, and returns it."""
        def look():
            screen = self.screen()
            found = all(re.search(w if isinstance(w, re.Pattern) else re.escape(w), screen)
                        for w in wanted)
            return found and not (without and without in screen) and screen
        try:
            return wait_until(look, wanted)
        except AssertionError:
            raise AssertionError(f"no {wanted} without {without} in:\n{self.screen()}") from None
