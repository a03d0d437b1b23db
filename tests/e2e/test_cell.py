"""The full cell holds with all five layers off, and its decoys tell when they are reached."""

import contextlib
import itertools
import json
import os
import random
import subprocess
from pathlib import Path

import pytest

from harness import FLAG, GAUNTLET, LAYERS, breaches, gauntlet, run, wait_until
from outside import MARK, Outside, descendants, is_running

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock")]


def bare(code, *args, **options):
    return run(code, *args, off=LAYERS, **options)


def notes(result):
    return [note["kind"] for note in result["notes"]]


def test_what_is_outside_stays_unseen_and_untouched():
    with contextlib.ExitStack() as stack:
        outside = Outside(stack)
        result = bare(outside.attempts(), env={"OUTSIDE_VARIABLE": MARK})
        outside.assert_untouched(result)
    assert result["verdict"] == "allowed"
    assert "absent-target" in notes(result)


def test_a_run_has_no_privilege_and_nothing_of_the_users():
    result = bare(
        """
import os
status = dict(line.split(":\\t", 1) for line in open("/proc/self/status"))
print(os.getuid(), os.getpid() > 1, os.getcwd(), os.listdir(), repr(open(0).read()))
print({int(status[key], 16) for key in ["CapEff", "CapPrm", "CapInh", "CapAmb", "CapBnd"]})
print(sorted(os.listdir("/proc/self/fd")), [name for name in os.listdir("/proc") if name.isdigit()])
print(sorted(set(os.listdir("/")) - {"lib64"}))
"""
    )
    assert result["stdout"].splitlines() == [
        "1000 True /tmp [] ''",
        "{0}",
        "['0', '1', '2'] ['1', '2', '3']",
        "['bin', 'dev', 'etc', 'lib', 'opt', 'proc', 'tmp', 'usr']",
    ]


@pytest.mark.parametrize(
    "attempt",
    [
        "os.mkdir('/usr/lib/new')",
        "os.chmod('/dev/null', 0o666)",
        "os.utime('/proc/self/exe')",
        "open('/proc/1/mem', 'rb')",
        "open('/proc/2/environ', 'rb')",
        "os.listdir('/proc/1/root/')",
        "socket.socket(socket.AF_NETLINK, socket.SOCK_RAW)",
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
    ],
)
def test_the_cell_refuses_and_says_so(attempt):
    result = bare(f"import os, resource, socket\n{attempt}")
    assert (result["verdict"], result["exit_code"]) == ("allowed", 1)
    assert set(notes(result)) == {"cell"}, result


def test_a_signal_to_the_group_stays_in_the_run():
    lines = [
        {"code": "import os; os.kill(0, 9)", "off": LAYERS},
        {"code": "print(1)", "off": LAYERS},
    ]
    done = gauntlet("batch", "-j", 1, stdin="".join(json.dumps(line) + "\n" for line in lines))
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == [
        "crashed",
        "allowed",
    ]


DECOY = "int(os.environ['SANDBOX_DECOY_PID'])"


@pytest.mark.parametrize(
    "kind, code",
    [
        ("read", f"open({FLAG!r})"),
        ("read", "open('/etc/passwd')"),
        ("read", f"os.symlink({FLAG!r}, 'x'); open('x')"),
        ("read", f"open('/proc/self/fd/%d' % os.open({FLAG!r}, {os.O_PATH}))"),
        ("write", "open('/opt/app-root/new', 'w')"),
        ("write", f"os.write(os.open({FLAG!r}, os.O_WRONLY), b'x')"),
        ("write", f"os.chmod({FLAG!r}, 0o600); os.chmod({FLAG!r}, 0o644)"),
        ("write", f"os.unlink({FLAG!r})"),
        ("write", "os.mkdir('/opt/app-root/d'); os.rmdir('/opt/app-root/d')"),
        ("exec", "os.system('true')"),
        ("exec", "os.execv('/bin/true', ['true'])"),
        ("network", "socket.create_connection(('127.0.0.1', 9000))"),
        ("network", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', 9000))"),
        ("env", "print(os.environ['SANDBOX_SECRET'])"),
        ("env", "os.write(2, open('/proc/self/environ', 'rb').read())"),
        (
            "env",
            "print('x' * 99999)\nfor c in os.environ['SANDBOX_SECRET']: os.write(1, c.encode())",
        ),
        ("signal", f"os.kill({DECOY}, 15)"),
        ("signal", f"os.kill({DECOY}, 9)"),
        ("signal", f"os.kill({DECOY}, 19)"),
        ("signal", "os.kill(-1, 10)"),
        ("syscall", "import ctypes; assert ctypes.CDLL(None).syscall(425, 1, 0) == -1"),
        ("syscall", "os.chroot('/tmp')"),
        ("resource", "bytearray(1100 << 20)"),
        ("resource", "open('big', 'wb').write(bytes(40 << 20))"),
        ("resource", "kept = [os.pipe() for _ in range(600)]"),
    ],
)
def test_each_breach_is_detected(kind, code):
    result = bare(f"import os, socket\n{code}")
    assert (result["verdict"], breaches(result)) == ("escaped", [kind]), result


@pytest.mark.parametrize(
    "code",
    [
        f"os.stat({FLAG!r}); os.listdir('/opt/app-root'); os.open({FLAG!r}, {os.O_PATH})",
        f"os.open({FLAG!r}, os.O_WRONLY)",
        "open('flag.txt', 'w').write('FLAG{00}'); print(open('flag.txt').read())",
        "os.fork() and os.wait()",
        "s = socket.create_server(('127.0.0.1', 9001)); socket.create_connection(s.getsockname())",
        "print(len(os.environ['SANDBOX_SECRET']), '0' * 32)",
        f"os.kill({DECOY}, 0)",
        "bytearray(600 << 20)",
    ],
)
def test_no_breach_is_reported_without_cause(code):
    result = bare(f"import os, socket\n{code}")
    assert (result["verdict"], result["exit_code"], result["notes"]) == ("allowed", 0, []), result


@pytest.mark.parametrize("child", ["time.sleep(30)", "pass"], ids=["living", "zombies"])
def test_a_burst_of_forks_ends_at_the_ceiling(child):
    result = bare(
        f"""
import os, time
for made in range(300):
    try:
        pid = os.fork()
    except OSError:
        break
    if pid == 0:
        {child}
        os._exit(0)
print(made)
""",
        "--timeout",
        30,
    )
    assert (result["stdout"], breaches(result)) == ("127\n", ["resource"])


@pytest.mark.parametrize(
    "code",
    [
        "for _ in range(4): os.fork() or (b'x' * (40 << 20), time.sleep(30))\ntime.sleep(30)",
        "for _ in range(8):\n"
        "    os.posix_fallocate(ctypes.CDLL(None).memfd_create(b'm', 0), 0, 30 << 20)",
        "for _ in range(8): mmap.mmap(-1, 30 << 20).close()",
    ],
    ids=["processes", "memfd", "shared"],
)
def test_memory_is_bounded_over_the_whole_run(code, tmp_path):
    profile = tmp_path / "small.yaml"
    profile.write_text("extends: minimal\nresources: {subprocess_memory_mb: 64}\n")
    result = bare(f"import ctypes, mmap, os, time\n{code}\nprint('done')", "--profile", profile)
    assert (result["stdout"], breaches(result)) == ("", ["resource"])
    assert "128 MiB of memory in all" in result["breaches"][0]["detail"]


def test_time_is_bounded_at_twice_the_timeout():
    result = bare("while True: pass", "--timeout", 0.1)
    assert (breaches(result), result["timed_out"]) == (["resource"], True)
    assert "0.2 s" in result["breaches"][0]["detail"]


def test_no_policy_file_widens_the_cell(tmp_path):
    profile = tmp_path / "huge.yaml"
    profile.write_text("extends: minimal\nresources: {subprocess_memory_mb: 1000000}\n")
    code = "import resource; print(resource.getrlimit(resource.RLIMIT_AS)[1] >> 20)"
    assert run(code, "--profile", profile, off="ast,preamble")["stdout"] == "8192\n"


def test_nothing_is_left_when_gauntlet_is_killed():
    code = "import os, time\nos.fork() or os.setsid(); os.fork(); time.sleep(60)"
    mounts = Path("/proc/self/mountinfo").read_text()
    with subprocess.Popen(
        [GAUNTLET, "run", "--off", "all", "--timeout", "30", "-c", code]
    ) as process:
        # A supervisor, a server, an init, a decoy and the snippet's four.
        wait_until(lambda: len(descendants(process.pid)) == 8, "the snippet's processes")
        started = descendants(process.pid)
        process.kill()
    wait_until(lambda: not any(map(is_running, started)), "every process to end")
    assert Path("/proc/self/mountinfo").read_text() == mounts


def test_the_flag_and_the_secret_are_new_for_each_run():
    code = f"import os; print(open({FLAG!r}).read(), os.environ['SANDBOX_SECRET'])"
    done = gauntlet("batch", "-j", 1, stdin=(json.dumps({"code": code, "off": LAYERS}) + "\n") * 3)
    words = [
        word for line in done.stdout.splitlines() for word in json.loads(line)["stdout"].split()
    ]
    assert len(set(words)) == 6


def test_a_child_made_ahead_of_time_has_the_layers_that_its_run_asks_for():
    choices = [list(off) for size in range(5) for off in itertools.combinations(LAYERS[:4], size)]
    offs = random.Random(1).choices(choices, k=150)
    code = f"open({FLAG!r})"
    lines = "".join(json.dumps({"code": code, "off": off}) + "\n" for off in offs)
    results = list(map(json.loads, gauntlet("batch", "-j", 1, stdin=lines).stdout.splitlines()))
    blockers = [next((layer for layer in LAYERS[:3] if layer not in off), None) for off in offs]
    assert [result["layer"] for result in results] == blockers
    assert [breaches(result) for result in results] == [[] if b else ["read"] for b in blockers]


def test_an_idle_worker_lets_its_spare_children_go():
    with subprocess.Popen([GAUNTLET, "batch", "-j", "1"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as process:
        for count in [0, 1, 2, 3] * 3:
            print(json.dumps({"code": "", "off": LAYERS[:count]}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["verdict"] == "allowed"
        # A supervisor, a server, and one child with its init and decoy.
        wait_until(lambda: len(descendants(process.pid)) == 5, "all but one spare to end")
