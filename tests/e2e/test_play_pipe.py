"""`play --pipe`, driven over pipes as pwntools would."""

import json
import os
import select
import subprocess

import pytest

from harness import GAUNTLET, gauntlet, wait_until
from on_terminal import on_terminal
from solutions import SOLUTIONS

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock")]

DOOR = """\
import secrets, sys
word = secrets.token_hex(4)
print(f"say {word}: ", end="")
if sys.stdin.readline().strip() != word:
    exit("wrong")
print(eval(input(">>> ")))
"""


@pytest.fixture
def script(tmp_path):
    def write(text):
        (tmp_path / "chall.py").write_text(text)
        return "--pipe", "--target", tmp_path / "chall.py"
    return write


@pytest.fixture
def start():
    started = []

    def start_play(*args):
        started.append(subprocess.Popen([GAUNTLET, "play", *map(str, args)], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0))
        return started[-1]

    yield start_play
    for process in started:
        with process:
            process.kill()


def receive_until(process, end):
    got = b""
    while not got.endswith(end):
        assert select.select([process.stdout], [], [], 60)[0], got
        byte = process.stdout.read(1)
        assert byte, (got, process.stderr.read())
        got += byte
    return got


def test_each_prompt_arrives_before_its_answer(script, start, tmp_path):
    (tmp_path / "flag").write_bytes(b"\xef\xbb\xbfctf{mine}\r\n")
    process = start(*script(DOOR), "--flag-file", tmp_path / "flag")
    word = receive_until(process, b": ")[4:-2]
    process.stdin.write(word + b"\n")
    assert receive_until(process, b">>> ") == b">>> "
    process.stdin.write(b'open("/flag.txt").read(), __import__("os").environ["FLAG"]\n')
    # Our end of its input is still open.
    assert process.wait(60) == 3
    assert process.stdout.read() == b"('ctf{mine}\\n', 'ctf{mine}')\n"
    assert process.stderr.read() == b"gauntlet: verdict: escaped; breach: read, leak\n"


def test_a_refusal_has_the_status_of_run(script):
    done = gauntlet("play", *script(DOOR), stdin="guess\n")
    assert done.returncode == 1
    assert done.stderr.startswith("wrong\ngauntlet: verdict: blocked by ast (target.filter)")


def test_a_level_scores_unless_the_player_chose_its_flag(tmp_path):
    def score():
        return json.loads(gauntlet("play", "--list", "--json").stdout)["score"]

    (tmp_path / "flag").write_text("mine")
    chosen = gauntlet("play", "--pipe", "1", "--flag-file", tmp_path / "flag", stdin="'mine'\n")
    assert chosen.stdout == "> mine\n" and score() == 0
    done = gauntlet("play", "--pipe", "second-stage", stdin=SOLUTIONS["second-stage"])
    assert done.returncode == 3 and "FLAG{" in done.stdout
    assert done.stderr.endswith(f"won, {score()} points\n") and score() > 0


def test_a_script_that_prompts_for_ever_is_hung_up_on(script):
    done = gauntlet("play", *script("while True:\n try: print(eval(input('> ')))\n"
                                    " except EOFError: pass\n"), stdin="6*7\n")
    assert (done.returncode, done.stdout[:5]) == (0, "> 42\n")


@pytest.mark.independent_of("python")
class TestRelay:
    def test_every_byte_passes_both_ways(self, script, start):
        process = start(*script("import os\nwhile data := os.read(0, 9999): os.write(1, data)\n"))
        data = bytes(range(256)) * 8192
        assert process.communicate(data, timeout=120)[0] == data

    def test_the_cell_gets_a_pipe_of_gauntlets(self, script, start):
        process = start(*script("import os\nos.read(0, 1)\nopen('/dev/stdin').read()\n"
                                "print(*(os.fstat(fd).st_ino for fd in range(3)))\n"))
        ours = {os.fstat(pipe.fileno()).st_ino
                for pipe in (process.stdin, process.stdout, process.stderr)}
        theirs = set(map(int, process.communicate(b"\n", timeout=60)[0].split()))
        assert len(theirs) == 3 and not ours & theirs

    def test_a_terminal_gets_text(self, script):
        shown = on_terminal("play", *script(
            "import os, sys\nsys.stdin.read()\n"
            "for byte in '\\x1b[2J\\u00e9'.encode(): os.write(1, bytes([byte]))\n"),
            env={"NO_COLOR": "1"})
        assert shown.startswith("\\x1b[2J\u00e9\r\ngauntlet: verdict: ")

    def test_the_clock_ends_a_run_that_waits(self, script, start):
        process = start(*script("input()\n"), "--timeout", "0.2")
        assert process.wait(60) == 0
        said = process.stderr.read()
        assert b"timed out" in said and b"limit.wall-clock" not in said

    def test_a_run_is_still_followed_while_its_output_waits(self, script, start):
        process = start(*script("""\
import os, select
if input() == "go":
    while select.select([], [1], [], 0.2)[1]:
        os.write(1, bytes(4096))
    eval('open("/flag.txt")')
    os.write(2, bytes(60_000) + b"followed")
    os._exit(0)
"""))
        process.stdin.write(b"go\n")
        # Most of it is still unread when the run ends, and must not wait for standard output.
        heard = b""
        while b"followed" not in heard:
            assert select.select([process.stderr], [], [], 60)[0]
            heard += (more := process.stderr.read(65536))
            assert more
        process.communicate(timeout=60)
        assert process.returncode == 3

    FLOOD = "if input() == 'go':\n    while True: print('x' * 999)\n"

    def test_a_reader_that_leaves_ends_the_run(self, script, start):
        process = start(*script(self.FLOOD))
        process.stdin.write(b"go\n")
        receive_until(process, b"x")
        process.stdout.close()
        assert process.wait(60) == 2
        assert b"cannot write to standard output: Broken pipe" in process.stderr.read()

    def test_a_reader_that_takes_nothing_is_given_up(self, script, start):
        process = start(*script(self.FLOOD), "--timeout", "1")
        process.stdin.write(b"go\n")
        # On a busy host the clock may end the run before it has filled the pipes.
        wait_until(lambda: process.poll() is not None, "it to give up")
        assert process.returncode in (0, 2, 3) and b"timed out" in process.stderr.read()

    @pytest.mark.parametrize("args, cause", [
        (["reference"], "reference is a rule set"), (["--target", "simpleeval"], "is an adapter"),
        (["1", "--flag-file", "/dev/null"], "--flag-file: /dev/null")])
    def test_what_cannot_be_piped(self, args, cause):
        done = gauntlet("play", "--pipe", *args)
        assert done.returncode == 2 and cause in done.stderr
