"""Starts `gauntlet serve` on a free loopback port, and talks to it."""

import collections
import http.client
import json
import re
import socket
import subprocess
import tempfile
from pathlib import Path

from harness import GAUNTLET, wait_until
from outside import descendants

Answer = collections.namedtuple("Answer", "status body headers")


def read_answer(response):
    text = response.read()
    return Answer(response.status, json.loads(text) if text else None, response.headers)


class Service:
    """A context manager. Findings go to a file, unless `stdout` is given."""

    def __init__(self, *args, prefix=(), program=GAUNTLET, **options):
        self.folder = tempfile.TemporaryDirectory()
        self.out = Path(self.folder.name) / "out"
        self.err = Path(self.folder.name) / "err"
        with self.out.open("w") as out, self.err.open("w") as err:
            self.process = subprocess.Popen(
                [*prefix, program, "serve", "--port", "0", *map(str, args)],
                **{"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err, **options})
        try:
            self.port = int(self.wait_to_say(r"listening on http://\S+:(\d+) ")[1])
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            self.process.kill()
            self.folder.cleanup()

    def wait_to_say(self, pattern):
        def said():
            ended = self.process.poll() is not None
            found = re.search(pattern, self.err.read_text())
            assert found or not ended, self.err.read_text()
            return found
        return wait_until(said, pattern)

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def raw(self, data=b""):
        """A socket on which these bytes have been sent."""
        sock = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        sock.sendall(data)
        return sock

    def ask(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            return read_answer(connection.getresponse())
        finally:
            connection.close()

    def execute(self, code, headers=None, **fields):
        return self.ask("POST", "/execute", json.dumps({"code": code, **fields}), headers)

    def begin(self, code, **fields):
        """Sends a request, and gives the connection on which its answer will come."""
        connection = self.connect()
        connection.request("POST", "/execute", json.dumps({"code": code, **fields}))
        return connection

    def findings(self, answer):
        """The log's lines about the request that got this answer."""
        # Another request's line may be half written.
        *whole, _ = self.out.read_bytes().split(b"\n")
        lines = map(json.loads, whole)
        return [line for line in lines
                if line["metadata"]["correlation_uid"] == answer.headers["X-Request-Id"]]

    def descendants(self):
        """The ids of the processes under the service, each before its own children."""
        return list(descendants(self.process.pid))
