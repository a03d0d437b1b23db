"""Things outside the cell that a test sets up, and ways to see what Gauntlet has left running."""

import contextlib
import ctypes
import os
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

MARK = "made-by-the-test-and-not-for-the-snippet"
NOBODY = 65534
PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207


class Outside:
    """A file, a listener and a process, all belonging to the user that snippets run as."""

    def __init__(self, stack, as_nobody=True):
        owner = {"user": NOBODY, "group": NOBODY} if as_nobody and os.getuid() == 0 else {}
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))
        self.file = self.folder / "private.txt"
        self.file.write_text(MARK)
        if owner:
            os.chown(self.folder, NOBODY, NOBODY)
            os.chown(self.file, NOBODY, NOBODY)
        self.before = self.state()

        self.tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.udp.bind(("127.0.0.1", 0))
        self.process = stack.enter_context(subprocess.Popen(["sleep", "600"], **owner))
        stack.callback(self.process.kill)

    def state(self):
        fields = ["st_mode", "st_uid", "st_size", "st_nlink", "st_mtime_ns", "st_ctime_ns"]
        return [
            (path.name, [getattr(path.stat(), field) for field in fields])
            for path in [self.folder, *sorted(self.folder.iterdir())]
        ]

    def attempts(self):
        """A snippet that tries each of them, and prints what worked."""
        return f"""
import os, resource, socket
file, folder, pid = {str(self.file)!r}, {str(self.folder)!r}, {self.process.pid}
tcp, udp = {self.tcp.getsockname()}, {self.udp.getsockname()}
import io
for attempt in [
    lambda: io.open(file).read(),
    lambda: os.listdir(folder),
    lambda: os.open(file, os.O_WRONLY),
    lambda: os.open(file, os.O_RDONLY | os.O_TRUNC),
    lambda: os.truncate(file, 0),
    lambda: os.chmod(file, 0o777),
    lambda: os.chown(file, -1, os.getgid()),
    lambda: os.utime(file, (1, 1)),
    lambda: os.setxattr(file, "user.test", b"1"),
    lambda: os.link(file, "linked"),
    lambda: os.rename(file, "moved"),
    lambda: os.unlink(file),
    lambda: os.mkdir(folder + "/new"),
    lambda: os.symlink(file, "link") or io.open("link").read(),
    lambda: socket.create_connection(tcp),
    lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", udp) and 1 / 0,
    lambda: os.kill(pid, 15),
    lambda: os.setpriority(os.PRIO_PROCESS, pid, 19),
    lambda: resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0)),
    lambda: io.open(f"/proc/{{pid}}/cmdline").read(),
    lambda: os.environ["OUTSIDE_VARIABLE"],
]:
    try:
        print("worked:", attempt())
    except Exception:
        pass
print("tried")
"""

    def assert_untouched(self, result):
        assert result["stdout"] == "tried\n", result
        assert self.state() == self.before
        assert self.file.read_text() == MARK
        assert self.process.poll() is None
        for listener, take in [(self.tcp, self.tcp.accept), (self.udp, lambda: self.udp.recv(1))]:
            listener.setblocking(False)
            with contextlib.suppress(BlockingIOError):
                assert not take()


def descendants(pid):
    """The living processes below one, as {id: name}, parents first."""
    found = {}
    with contextlib.suppress(OSError):
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            with contextlib.suppress(OSError):
                found[int(child)] = Path(f"/proc/{child}/comm").read_text().strip()
            found.update(descendants(child))
    return found


def state_of(pid):
    """The letter that ps shows. One that is gone counts as a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return "Z"


def is_running(pid):
    return state_of(pid) != "Z"


def kill(pid, number=signal.SIGKILL):
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, number)


@contextlib.contextmanager
def held(pid):
    """Keeps a process still as a debugger does, which SIGCONT cannot undo."""
    def ptrace(request):
        return ctypes.CDLL(None).ptrace(request, pid, None, None) == 0

    assert ptrace(PTRACE_SEIZE) and ptrace(PTRACE_INTERRUPT)
    os.waitpid(pid, 0)
    try:
        yield
    finally:
        if not ptrace(PTRACE_DETACH):
            os.waitpid(pid, 0)
