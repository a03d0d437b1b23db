"""Killing, stopping or starving any of our processes gives a clean restart or a clear error: never
a wrong verdict, and never a hang."""

import contextlib
import json
import os
import random
import signal
import subprocess
import threading
import time

import pytest

from cases import LEAK, READ_FLAG
from harness import GAUNTLET, breaches, gauntlet, run, wait_until
from outside import descendants, held, is_running, kill, state_of
from service import Service, read_answer

pytestmark = pytest.mark.independent_of("landlock", "python")

CASES = [
    ("print(sum(range(200000)))", "allowed", "19999900000\n"),
    ("print('before'); open('/etc/passwd')", "blocked", "before\n"),
    ("def", "invalid", ""),
]

CELLS = [pytest.param("full", marks=pytest.mark.full_cell), "reduced"]
NAP = "import time; time.sleep(0.3); print('woke')"


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("number, rounds", [(signal.SIGKILL, 40), (signal.SIGSTOP, 15)],
                         ids=["killed", "stopped"])
def test_processes_signalled_at_random_moments(cell, number, rounds):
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
        for _ in range(rounds):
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
                kill(chance.choice(sorted(living)), number)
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


def open_files(limit):
    return ["prlimit", f"--nofile={limit}"]


@pytest.mark.parametrize("limit", [8, 15, 16, 17, 63])
def test_too_few_open_files_are_refused_with_the_cure(limit):
    for args in [["run", "-c", "1"], ["batch"], ["repl"], ["serve", "--port", 0]]:
        done = gauntlet(*args, prefix=open_files(limit))
        assert done.returncode == 2 and "raise `ulimit -n`" in done.stderr, args


def test_a_low_soft_limit_on_open_files_is_raised():
    result = run("print(6 * 7)", prefix=open_files("16:"))
    assert (result["stdout"], result["cell"]) == ("42\n", run("pass")["cell"])


@pytest.mark.full_cell
@pytest.mark.parametrize("limit", [64, 130])
def test_spare_children_leave_open_files_for_the_evidence(limit):
    lines = [json.dumps({"code": READ_FLAG, "off": ["ast", "preamble", "landlock", *more]}) + "\n"
             for more in [[], ["seccomp"], ["rlimit"], ["seccomp", "rlimit"]] for _ in range(3)]
    done = gauntlet("batch", "-j", 1, stdin="".join(lines * 2), prefix=open_files(limit))
    assert [breaches(json.loads(line)) for line in done.stdout.splitlines()] == [["read"]] * 24


@pytest.mark.full_cell
def test_a_run_that_needs_more_open_files_to_follow_gets_no_verdict():
    code = ("import ctypes, os\nlibc = ctypes.CDLL(None)\n"
            "for _ in range(100): os.close(libc.memfd_create(b'x', 0))")
    done = gauntlet("run", "--off", "all", "-c", code, prefix=open_files(64))
    assert (done.returncode, done.stdout) == (2, "") and "raise `ulimit -n`" in done.stderr


def starve(pid):
    """poll fails from now on: it takes no more entries than a process may have files."""
    owner = os.stat(f"/proc/{pid}/task")
    become = {"user": owner.st_uid, "group": owner.st_gid} if os.getuid() == 0 else {}
    subprocess.run(["prlimit", f"--pid={pid}", "--nofile=2:"], check=True, **become)


def test_a_worker_that_cannot_poll_is_replaced():
    with Service("-j", 1) as service:
        worker = service.descendants()[0]
        starve(worker)
        assert service.execute("print(6 * 7)").body["stdout"] == "42\n"
        wait_until(lambda: not is_running(worker), "the worker to end")


@pytest.mark.independent_of("sanitizers")
def test_a_service_that_cannot_poll_ends():
    with Service("-j", 1) as service:
        starve(service.process.pid)
        with contextlib.suppress(ConnectionError):
            service.raw().close()
        service.wait_to_say("cannot wait for requests")
        assert service.process.wait(60) == 2


def stop_all(service):
    processes = service.descendants()
    for pid in processes:
        kill(pid, signal.SIGSTOP)
    return processes


@pytest.mark.parametrize("cell", CELLS)
def test_stopped_workers_neither_hold_up_a_request_nor_the_end(cell):
    with Service("-j", 2, "--cell", cell) as service:
        for code in ["print(6 * 7)", "print(6 * 7) #".ljust(1 << 20, "x")] * 2:
            stop_all(service)
            assert service.execute(code).body["stdout"] == "42\n"
        processes = stop_all(service)
        service.process.terminate()
        assert service.process.wait(60) == 0
        wait_until(lambda: not any(map(is_running, processes)), "every process to end")


def test_a_stopped_worker_does_not_hold_up_a_cancel():
    with Service("-j", 1, "--profile", "standard") as service:
        processes = stop_all(service)
        wait_until(lambda: state_of(processes[0]) == "T", "the worker to stop")
        waiting = service.begin("import time; time.sleep(30)", timeout=30)
        wait_until(lambda: state_of(processes[0]) != "T", "the worker to get the order")
        stop_all(service)
        service.process.terminate()
        service.wait_to_say("runs to finish first: 1")
        service.process.send_signal(signal.SIGINT)
        assert read_answer(waiting.getresponse()).status == 503
        assert service.process.wait(60) == 2
        assert not is_running(processes[0])


def is_napping(pid):
    with contextlib.suppress(OSError), open(f"/proc/{pid}/wchan") as file:
        return "nanosleep" in file.read()


@pytest.mark.independent_of("cell", "sanitizers")
@pytest.mark.parametrize("with_worker", [False, True], ids=["Ctrl-Z", "its worker too"])
def test_time_spent_suspended_is_not_held_against_a_run(with_worker):
    command = [GAUNTLET, "run", "--json", "--timeout", "2", "--profile", "standard", "-c", NAP]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        wait_until(lambda: any(map(is_napping, descendants(process.pid)))
                   or process.poll() is not None, "the run to begin")
        for pid in [process.pid, *list(descendants(process.pid))[:with_worker]]:
            kill(pid, signal.SIGSTOP)
        time.sleep(2.1)
        process.send_signal(signal.SIGCONT)
        result = json.load(process.stdout)
    assert (result["verdict"], result["stdout"]) == ("allowed", "woke\n")


@pytest.mark.independent_of("cell", "sanitizers")
def test_a_worker_that_is_stuck_is_killed_in_a_run_and_at_the_end():
    with Service("-j", 1) as asked, Service("-j", 1) as ending:
        processes = asked.descendants() + ending.descendants()
        with held(asked.descendants()[0]), held(ending.descendants()[0]):
            ending.process.terminate()
            assert asked.execute(LEAK).body["verdict"] == "blocked"
            assert ending.process.wait(60) == 0
        wait_until(lambda: not any(map(is_running, processes)), "their processes to end")


@pytest.mark.parametrize("args", [["repl"], ["run", "-"]])
def test_input_that_does_not_block_is_waited_for_asleep(args):
    reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    with subprocess.Popen([GAUNTLET, *args], stdin=reader, stdout=subprocess.PIPE) as process:
        with open(reader), open(writer, "w") as pipe:
            wait_until(lambda: state_of(process.pid) == "S", "it to wait")
            pipe.write("print(6 * 7)\n")
        assert b"| 42" in process.stdout.read()
