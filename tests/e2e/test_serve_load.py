"""How `serve` bears crowds, slow clients, dead workers and signals."""

import concurrent.futures
import contextlib
import json
import os
import select
import signal
import subprocess

import pytest

from harness import wait_until
from outside import held, is_running
from service import Service, read_answer

pytestmark = pytest.mark.independent_of("landlock", "python")

SLEEP = "import time; time.sleep({}); print('woke')"
HEAD = b"POST /execute HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"


def start(*args, **options):
    return Service("-j", 1, "--profile", "standard", *args, **options)


def occupy(service, seconds, count=1):
    """Sends one sleeper more than the service holds. The refusal shows that the rest are in.
    The worker is held meanwhile, so that none can finish however slowly they are sent."""
    with held(service.descendants()[0]):
        sent = [service.begin(SLEEP.format(seconds), timeout=30) for _ in range(count + 1)]
        [first, *_], _, _ = select.select([each.sock for each in sent], [], [], 60)
    [refused] = [each for each in sent if each.sock is first]
    answer = read_answer(refused.getresponse())
    assert (answer.status, answer.headers["Retry-After"]) == (503, "1")
    return [each for each in sent if each is not refused]


def is_closed(sock, wait=0):
    try:
        return bool(select.select([sock], [], [], wait)[0]) and sock.recv(1) == b""
    except ConnectionError:
        return True


def test_no_answer_is_lost_or_crossed():
    def client(number):
        connection = service.connect()
        for turn in range(15):
            word = f"w{number}_{turn}"
            code = f"import {word}" if turn % 3 == 0 else f"print('{word}')"
            connection.request("POST", "/execute", json.dumps({"code": code}))
            answer = read_answer(connection.getresponse())
            if turn % 3 == 0:
                [finding] = service.findings(answer)
                assert word in answer.body["violations"][0] and word in finding["message"]
            else:
                assert answer.body["stdout"] == word + "\n"

    with Service("-j", 2) as service, concurrent.futures.ThreadPoolExecutor(16) as pool:
        list(pool.map(client, range(16)))


def test_a_full_queue_refuses_while_health_answers_and_a_second_signal_ends_it():
    with start("--queue", 2) as service:
        waiting = occupy(service, 30, count=3)
        assert service.ask("GET", "/healthz").status == 200
        assert service.execute("").status == 400
        processes = service.descendants()
        service.process.terminate()
        service.wait_to_say("runs to finish first: 3")
        service.process.send_signal(signal.SIGINT)
        assert [read_answer(each.getresponse()).status for each in waiting] == [503] * 3
        assert service.process.wait(60) == 2
        wait_until(lambda: not any(map(is_running, processes)), "the workers to end")


@pytest.mark.parametrize("stop", [
    lambda pid: os.kill(pid, signal.SIGTERM),
    lambda pid: os.killpg(pid, signal.SIGINT),
], ids=["SIGTERM", "Ctrl-C"])
def test_stopping_finishes_what_has_begun(stop):
    body = json.dumps({"code": "print('late')"}).encode()
    with start("--queue", 1, "--client-timeout", 600, start_new_session=True) as service:
        idle = service.connect()
        idle.connect()
        uploading = service.raw(HEAD % len(body))
        waiting = occupy(service, 0.7, count=2)
        stop(service.process.pid)
        service.wait_to_say("stopping")
        with pytest.raises(ConnectionRefusedError):
            service.raw()
        idle.request("GET", "/healthz")
        assert idle.getresponse().status == 503
        for each in waiting:
            assert read_answer(each.getresponse()).body["stdout"] == "woke\n"
        uploading.sendall(body)
        assert b'"stdout": "late\\n"' in uploading.makefile("rb").read()
        assert service.process.wait(60) == 0


@pytest.mark.independent_of("cell")
def test_slow_clients_are_cut_off_but_slow_snippets_are_not():
    with start("--client-timeout", 3) as service:
        patient = service.begin(SLEEP.format(4), timeout=30)
        silent = service.raw()
        for dribbler in [service.raw(b"GET /healthz HTTP/1.1\r\nX: "), service.raw(HEAD % 10000)]:
            def dribble():
                with contextlib.suppress(ConnectionError):
                    dribbler.send(b"x")
                return is_closed(dribbler)
            wait_until(dribble, "a client that sends a byte at a time to be cut off")
        assert is_closed(silent, wait=60)
        assert read_answer(patient.getresponse()).body["stdout"] == "woke\n"


def test_idle_connections_cannot_crowd_out_a_client():
    with start("--client-timeout", 600) as service, contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(service.raw()) for _ in range(700)]
        assert service.ask("GET", "/healthz").status == 200
        assert service.execute("print(1)").body["stdout"] == "1\n"
        assert is_closed(crowd[0], wait=60) and not is_closed(crowd[-1])


@pytest.mark.independent_of("cell")
def test_unfinished_bodies_are_held_within_a_limit():
    size = 8 << 20
    with start("--client-timeout", 600) as service:
        large = [service.raw(HEAD % size + b" " * (size - 1)) for _ in range(12)]
        assert service.execute("print(1)").status == 200
        statuses = set()
        for sock in reversed(large):
            sock.sendall(b" ")
            statuses.add(sock.makefile("rb").readline().split()[1])
        assert statuses == {b"422", b"503"}
        assert service.ask("POST", "/execute", b" " * size).status == 422


@pytest.mark.independent_of("cell")
def test_clients_that_leave_or_talk_nonsense_do_no_harm():
    with start("--client-timeout", 5) as service:
        service.begin(SLEEP.format(0.1)).close()
        for data in [b"\x16\x03\x01\x00\xff", HEAD % 50 + b"{", HEAD % -1, b"GET / HTTP/9\r\n\r\n",
                     b"GET /" + b"a" * 40000 + b" HTTP/1.1\r\n\r\n"]:
            with contextlib.suppress(ConnectionError):
                service.raw(data).close()
        assert service.execute("print(1)").body["stdout"] == "1\n"
        service.process.terminate()
        assert service.process.wait(60) == 0


@pytest.mark.parametrize("depth", [0, 1], ids=["supervisor", "its child"])
def test_a_dead_worker_is_replaced(depth):
    with start("--queue", 0) as service:
        processes = service.descendants()
        os.kill(processes[depth], signal.SIGKILL)
        wait_until(lambda: not is_running(processes[depth]), "the worker to die")
        assert service.execute("print(1)").body["stdout"] == "1\n"


def test_a_worker_that_dies_in_a_run_loses_no_request():
    with start("--queue", 1) as service:
        waiting = occupy(service, 0.5, count=2)
        os.kill(service.descendants()[0], signal.SIGKILL)
        for each in waiting:
            assert read_answer(each.getresponse()).body["stdout"] == "woke\n"


@pytest.mark.independent_of("cell")
def test_an_unread_log_loses_nothing_and_stalls_nothing():
    code = "".join(f"import m{number:0200}\n" for number in range(1000))
    with start("--client-timeout", 600, stdout=subprocess.PIPE) as service:
        served = 0
        while (answer := service.execute(code)).status == 400:
            served += 1
            assert served < 100
        assert answer.status == 503 and "log" in answer.body["error"]
        assert service.ask("GET", "/healthz").status == 200
        service.process.terminate()
        assert len(service.process.stdout.readlines()) == served * 1000
        assert service.process.wait(60) == 0


def test_a_log_that_cannot_be_written_stops_the_service():
    with start("--log", "/dev/full") as service:
        assert service.execute("import os").status == 400
        assert service.process.wait(60) == 2
        assert "cannot write the log of findings: No space" in service.err.read_text()
