"""Stands for an adapter that runs in another interpreter, where adapter_driver.py calls it."""

import json
import os
import subprocess
import sys
from typing import Any


class Proxy:
    """If the other interpreter ends before it has answered, this one ends with the same status."""

    def __init__(self, command: list[str], driver: str, adapter: str) -> None:
        their_requests, requests = os.pipe()
        answers, their_answers = os.pipe()
        theirs = (their_requests, their_answers)
        self.process = subprocess.Popen([*command, "-c", driver, adapter, *map(str, theirs)],
                                        pass_fds=theirs)
        for descriptor in theirs:
            os.close(descriptor)
        self.requests = open(requests, "w", buffering=1)
        self.answers = open(answers)
        self.let_out: tuple[object, ...] = ()
        self.has_check = self.hear()

    def hear(self) -> Any:
        line = self.answers.readline()
        if not line:
            sys.exit(self.process.wait())
        return json.loads(line)

    def ask(self, name: str, *arguments: object) -> Any:
        print(json.dumps([name, arguments]), file=self.requests)
        return self.hear()

    def parse(self, code: str) -> None:
        if error := self.ask("parse", code):
            message, line, column = error
            raise SyntaxError(message, ("<snippet>", line, column, ""))

    def check(self, code: str, options: dict[str, object]) -> Any:
        return self.ask("check", code, options)

    def run(self, code: str, options: dict[str, object]) -> Any:
        said = self.ask("run", code, options)
        if isinstance(said, dict) and said:
            self.let_out = (said["name"], said["place"])
        if (status := self.process.wait()) or self.let_out:
            sys.exit(status)
        return said
