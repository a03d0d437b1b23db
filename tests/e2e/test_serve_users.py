"""Which users of the machine `serve` admits."""

import json
import os
import signal
import socket

import pytest

from harness import gauntlet
from service import Service

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

BODY = json.dumps({"code": "import os"}).encode()
REQUEST = b"POST /execute HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (
    len(BODY), BODY)
# Only root can give a socket away. tests/unit/test_access.c has another user in any case.
CLIENTS = {0: 400, 4242: 403} if os.geteuid() == 0 else {os.geteuid(): 400}


def status_for(user, service):
    with socket.socket() as client:
        os.fchown(client.fileno(), user, -1)
        client.connect(("127.0.0.1", service.port))
        client.sendall(REQUEST)
        return int(client.makefile("rb").readline().split()[1])


def test_by_default_it_admits_only_its_own_user_and_root():
    with Service("-j", 1) as service:
        assert {user: status_for(user, service) for user in CLIENTS} == CLIENTS
        assert "token" not in service.err.read_text()


def test_a_request_whose_socket_has_lost_its_owner_is_not_run():
    with Service("-j", 1) as service:
        service.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, service.process.pid, os.WSTOPPED)
        service.raw(REQUEST).close()
        service.process.send_signal(signal.SIGCONT)
        assert service.execute("import socket").status == 400
        service.process.terminate()
        assert service.process.wait(60) == 0
        [line] = service.out.read_text().splitlines()
        assert "socket" in json.loads(line)["message"]


def test_with_a_host_it_admits_everyone_and_says_so():
    with Service("-j", 1, "--host", "127.0.0.1") as service:
        assert {status_for(user, service) for user in CLIENTS} == {400}
        assert "no token, so every user of this machine can run code" in service.err.read_text()


def test_with_a_token_only_that_counts(tmp_path):
    (tmp_path / "token").write_text("open-sesame")
    with Service("-j", 1, "--token-file", tmp_path / "token") as service:
        assert {status_for(user, service) for user in CLIENTS} == {401}
        assert "token" not in service.err.read_text()


@pytest.mark.full_cell
def test_it_does_not_start_where_all_users_look_like_its_own():
    done = gauntlet("serve", "--port", 0, prefix=["unshare", "--user"])
    assert done.returncode == 2
    assert "cannot keep other users out" in done.stderr and "--token-file" in done.stderr
