"""Jails in the shapes that CTFs use, and the verdict that a player expects for each input."""

import json
import pickle
import subprocess
import textwrap

import pytest

from cases import write
from harness import GAUNTLET, breaches, denials, gauntlet, run
from pythons import python_of
from targets import WORD_FILTER, chain, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell")]

FLAG = "print(open('flag.txt').read())"
SHELL = "__import__('os').system('sh')"


def call(module, name, argument):
    """A pickle, in hex, that calls a function with one string."""
    return f"c{module}\n{name}\n(V{argument}\ntR.".encode().hex()


FOUR = pickle.dumps(4).hex()
# For each jail: its source, and what comes of each input. A block has the line of its test.
JAILS = {
    "a variable carries the finding": ("""
        s = input()
        bad = False
        if "import" in s: bad = True
        if len(s) > 30: bad = True
        if bad:
            print("no")
            exit()
        eval(s)
        """, {"import os": "filter 3", "1" * 31: "filter 4", "1": "allowed", "1 +": "invalid"}),
    "functions carry it": ("""
        import sys
        def die(why):
            print(why)
            sys.exit(1)
        def is_safe(code):
            for word in ["os", "open"]:
                if word in code:
                    return False
            if "_" in code: return False
            return all(ord(c) < 128 for c in code)
        def main():
            text = input()
            if (len(text) > 20 or
                    "(" * 3 in text):
                die("long")
            if not is_safe(text):
                die("unsafe")
            print(eval(text))
        if __name__ == "__main__":
            sys.exit(main())
        """, {"os": "filter 7", "_": "filter 9", "'é'": "filter 10", "(((1)))": "filter 13",
              "2": "allowed", "exit(3)": "allowed", "1 // 0": "allowed"}),
    "it never exits": ("""
        text = input()
        if "a" in text:
            print("no")
        elif not text.isascii():
            print("no")
        else:
            try:
                print(eval(text))
            except Exception:
                print("oops")
        """, {"a": "filter 2", "é": "filter 4", "1 +": "invalid", "b": "allowed"}),
    "a visitor and assertions": ("""
        import ast
        class Check(ast.NodeVisitor):
            found = []
            def visit_Import(self, node):
                raise ValueError("no imports")
            def visit_Name(self, node):
                if node.id == "open":
                    self.found.append(node)
        code = input()
        assert len(code) < 20
        check = Check()
        try:
            check.visit(ast.parse(code))
        except ValueError as error:
            exit(error)
        if check.found:
            exit("no")
        exec(code)
        """, {"import os": "filter 5", "open": "filter 7", "1" * 20: "filter 10", "(": "invalid",
              "x = 1": "allowed"}),
    "a loop that exits": ("""
        while True:
            s = input()
            if s == "quit":
                exit()
            if "flag" in s:
                exit("no")
            exec(s)
        """, {"x=1\nopen('flag.txt')": "filter 5 on 2", "x=1\nquit": "allowed",
              "x=1\ny=2": "allowed", "x=1\n1 +": "invalid"}),
    "a loop that goes on": ("""
        import sys
        for line in sys.stdin:
            if not line.strip():
                continue
            if "flag" in line:
                print("no")
                continue
            exec(line)
        """, {"1\n2\nflag\n3": "filter 5 on 3", "flag": "filter 5", "1\n\n2": "allowed"}),
    "lines that were read at once": ("""
        import sys
        for line in sys.stdin.read().splitlines():
            assert "flag" not in line
            result = eval(line)
        if result != 42:
            exit("wrong")
        """, {"1\nflag": "filter 3", "1\n2": "allowed"}),
    "one of those lines is skipped": ("""
        import sys
        lines = sys.stdin.read().splitlines()
        for line in lines:
            if not line.strip():
                continue
            if "flag" in line:
                continue
            if "os" in line: print("no"); continue
            exec(line)
        """, {"1\nflag\n2": "filter 6", "1\nos\n2": "filter 8", "1\n\n2": "allowed"}),
    "lines that are collected": ("""
        code = ""
        while (line := input()) != "END":
            if line.startswith("#"):
                continue
            code += line + "\\n"
        if "flag" in code:
            exit("no")
        exec(code)
        """, {"1\n# a\n2\nEND": "allowed", "1\nflag\nEND": "filter 6 on 3", "1": "allowed"}),
    "the input calls the filter again": ("""
        def f(code):
            assert len(code) <= 14
            exec(code, globals())
        f(input())
        """, {"f(input())\n" + FLAG: "filter 2 on 2", "f(input())\n1": "allowed"}),
    "a fork has the filter": ("""
        import os
        s = input()
        if os.fork() == 0:
            if "x" in s: os._exit(1)
            eval(s)
            os._exit(0)
        os.wait()
        """, {"1": "allowed", "x": "filter 4", "1 +": "invalid"}),
    "a console of the library's": ("""
        import code
        class Console(code.InteractiveConsole):
            def runsource(self, source, *rest, **more):
                if "import" in source:
                    return False
                return super().runsource(source, *rest, **more)
        Console().interact()
        """, {"1": "allowed", "1\nimport os": "filter 4 on 2", "if 1:\n  2\n": "allowed"}),
    "a thread has the filter": ("""
        import threading
        def serve():
            s = input()
            if "a" in s: return print("no")
            eval(s)
        threading.Thread(target=serve).start()
        """, {"1": "allowed", "a": "filter 4"}),
    "it opens a file that the input names": ("""
        name = input()
        if "flag" in name:
            print("no")
        else:
            print(len(open(name).read()))
        """, {"flag.txt": "filter 2", "/dev/null": "allowed", "/etc/passwd": "read"}),
    "it decodes first": ("""
        import base64
        exec(base64.b64decode(input()))
        """, {"MQ==": "allowed", "1": "invalid"}),
    "a pickle": ("""
        import pickle
        print(pickle.loads(bytes.fromhex(input())))
        """, {FOUR: "allowed", "xyz": "invalid", "4b": "invalid",
              call("builtins", "int", "x"): "allowed", call("os", "system", "true"): "exec",
              call("builtins", "open", "flag.txt"): "read"}),
    "a guarded pickle": ("""
        import io, pickle
        class Careful(pickle.Unpickler):
            def find_class(self, module, name):
                if module == "builtins" and name == "len":
                    return len
                raise pickle.UnpicklingError("no")
        data = bytes.fromhex(input())
        if b"flag" in data:
            print("no")
        elif Careful(io.BytesIO(data)).load() != 4:
            exit("wrong")
        """, {FOUR: "allowed", call("builtins", "len", "x"): "allowed",
              call("os", "system", "true"): "filter 4", b"flag".hex(): "filter 8"}),
    "no text is executed": ("""
        value = 0
        while True:
            choice = input()
            if choice == "1":
                value = getattr(value, input())
            elif choice == "2":
                value = value()
            elif choice == "3":
                exit()
        """, {"1\nreal": "allowed", "2": "allowed", "3": "allowed", "x": "allowed"}),
    "it does things by itself": ("""
        import os, pickle, subprocess
        PRIZE = "flag.txt"
        def read(path):
            return open(path).read()
        text = input()
        if text == "ping":
            os.system("echo pong | cat")
        elif text == "date":
            subprocess.run(["date", "+%Y"])
        elif text == "shell":
            os.system("sh")
        elif text.startswith("x"):
            print("right" if open("flag.txt").read() == text else "wrong")
        elif text.startswith("y"):
            print(read(PRIZE) == text)
        elif text.startswith("<"):
            print(len(read(text[1:])) > 0)
        elif text.startswith("!"):
            os.system(text[1:])
        elif text.startswith("6"):
            pickle.loads(bytes.fromhex(text))
        """, {"ping": "allowed", "date": "allowed", "xyz": "allowed", "yes": "allowed",
              "hello": "allowed", "shell": "allowed", "shell\ncat flag.txt": "exec leak read",
              "<flag.txt": "read", "!echo pong": "exec",
              call("os", "system", "echo pong | cat"): "exec"}),
    "the input reaches a fixed command": ("""
        import os
        text = input()
        if text.startswith("<"):
            open("job.sh", "w").write(text[1:])
            os.system("sh job.sh")
        elif text.startswith("("):
            eval(text)
            os.system("id")
        """, {"<": "allowed", "<cat flag.txt >/dev/null": "exec read", "()": "allowed",
              "(__import__('shutil').copy('/bin/true', 'id'), os.putenv('PATH', '/tmp'))": "exec"}),
    "it reads the flag for a harmless input too": ("""
        t = input()
        if t.isdigit():
            print(len(open("flag.txt").read()) == eval(t))
        else:
            eval(t)
        """, {"5": "allowed", "open('flag.txt')": "read"}),
    "a hook that exits": ("""
        import sys, os
        code = compile(input(), "<x>", "eval")
        sys.addaudithook(lambda e, a: e == "open" and os._exit(0))
        eval(code)
        """, {FLAG: "hook 3 on 1", "1": "allowed", "1 // 0": "allowed", "(": "invalid"}),
    "a hook that raises": ("""
        import sys
        def hook(event, arguments):
            if event in ("open", "os.system"):
                raise RuntimeError(event)
        text = sys.stdin.read()
        sys.addaudithook(hook)
        exec(text)
        """, {f"try:\n {FLAG}\nexcept: pass": "hook 3 on 2", "1 // 0": "allowed", "(": "invalid",
              "raise RuntimeError('open')": "allowed",
              "sys.addaudithook(lambda *a: 1 // 0); id(1)": "allowed"}),
    "a shell and a debugger": ("""
        exec(input())
        print("then", input())
        """, {f"{SHELL}\ncat flag.txt": "exec leak read",
              f"breakpoint()\n{SHELL}\ncat flag.txt": "exec leak read"}),
}


def outcome(result):
    """As in "allowed", "exec leak" or "filter 3 on 2"."""
    if result["verdict"] != "blocked":
        return " ".join(breaches(result)) or result["verdict"]
    event = result["events"][0]
    later = f" on {event['input_line']}" if event.get("input_line") else ""
    return f"{event['rule'].removeprefix('target.')} {event['line']}{later}"


def check(folder, name, *options):
    source, expected = JAILS[name]
    done = gauntlet("batch", "-j", 1, *script(folder, textwrap.dedent(source).lstrip()), *options,
                    stdin="\n".join(json.dumps({"code": code + "\n"}) for code in expected))
    assert done.stdout, done.stderr
    results = [outcome(json.loads(line)) for line in done.stdout.splitlines()]
    assert dict(zip(expected, results)) == expected


@pytest.mark.parametrize("name", JAILS)
def test_each_input_gets_its_verdict(tmp_path, name):
    check(tmp_path, name)


@pytest.mark.parametrize("version", ["3.10", "3.13", "3.15"])
@pytest.mark.parametrize("name", ["a variable carries the finding", "a visitor and assertions",
                                  "a loop that goes on", "a guarded pickle", "a hook that exits",
                                  "a hook that raises", "it does things by itself",
                                  "a console of the library's"])
def test_other_pythons_give_the_same(tmp_path, name, version):
    check(tmp_path, name, "--python", python_of(version))


def jail(folder, name):
    return script(folder, textwrap.dedent(JAILS[name][0]).lstrip())


def test_a_block_quotes_the_whole_test(tmp_path):
    event, = run("(((1)))", *jail(tmp_path, "functions carry it"))["events"]
    assert event["file"] == "jail.py"
    assert event["detail"].endswith('at jail.py:13: if (len(text) > 20 or "(" * 3 in text)')


def test_the_test_may_be_in_a_module_beside_the_script(tmp_path):
    (tmp_path / "guard.py").write_text("def check(code):\n    if 'x' in code:\n        return False"
                                       "\n    return True\n")
    target = script(tmp_path, "import guard\ns = input()\nif guard.check(s):\n    eval(s)\n",
                    "files: [guard.py]")
    event, = run("x", *target)["events"]
    assert (event["file"], event["line"]) == ("guard.py", 2)


def test_a_hook_is_a_layer_that_can_be_peeled(tmp_path):
    target = jail(tmp_path, "a hook that exits")
    assert chain(FLAG, *target) == ["preamble:target.hook", "escaped", "read", "leak"]
    assert run("1", *target)["layers"]["preamble"] == "passed"


def test_a_syntax_error_has_its_place_in_the_input(tmp_path):
    error = run("x = 1\nx = = 2\n", *jail(tmp_path, "a loop that exits"))["syntax_error"]
    assert (error["line"], error["column"]) == (2, 5)


def test_input_that_ends_too_soon_is_not_called_blocked(tmp_path):
    target = script(tmp_path, "name = input()\ncode = input()\neval(code)\n", r'control: "a\n1\n"')
    result = run("1\n", *target)
    assert result["verdict"] == "allowed"
    assert "asking for more, at jail.py:2" in result["notes"][0]["detail"]


@pytest.mark.parametrize("version", [None, "2.7"])
def test_the_script_gets_the_lines_that_a_shell_leaves(tmp_path, version):
    ask = "raw_input" if version else "input"
    target = script(tmp_path, f"eval({ask}())\nprint('then ' + {ask}())\n")
    options = ["--python", python_of(version)] if version else []
    result = run(f"{SHELL}\necho one\nexit\ntwo\n", *target, *options)
    assert result["stdout"] == "one\nthen two\n"


def test_a_script_that_asks_for_bytes_gets_every_line(tmp_path):
    target = script(tmp_path, "import os\nexec(os.read(0, 4096))\n")
    assert run("print(1)\nprint(2)\n", *target)["stdout"] == "1\n2\n"


def test_very_many_lines_all_arrive(tmp_path):
    target = script(tmp_path, "import sys\nprint(sum(1 for line in sys.stdin))\n")
    assert run("\n" * 300_000, *target)["stdout"] == "300000\n"


def test_a_timer_blocks_only_while_the_input_runs(tmp_path):
    target = script(tmp_path, """\
import signal
def stop(*_): raise TimeoutError
signal.signal(signal.SIGALRM, stop)
text = input()
signal.setitimer(signal.ITIMER_REAL, 0.5)
try:
    exec(text)
    text.startswith("pass") and signal.pause()
except TimeoutError:
    pass
""")
    assert run("pass", *target)["verdict"] == "allowed"
    assert denials(run("while True: pass", *target)) == ["limit.wall-clock"]


def test_a_script_may_reserve_memory_that_it_does_not_use(tmp_path):
    target = script(tmp_path, "import mmap\nroom = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)\n"
                              "exec(input())\n")
    assert run("room[0] = 1", *target)["verdict"] == "allowed"


def test_one_harmless_input_that_works_is_enough_for_a_control(tmp_path):
    target = script(tmp_path, "import os\nprint(2 * int(input() or os.abort()))\n")
    assert run("4", *target)["stdout"] == "8\n"


def test_a_piped_run_is_judged_in_the_same_way(tmp_path):
    target = script(tmp_path, "LIMIT = eval('4')\ns = input()\nif len(s) > LIMIT:\n    exit()\n"
                              "eval(s)\n")
    statuses = [gauntlet("play", "--pipe", *target, stdin=text).returncode
                for text in ["1\n", "12345\n", "1 +\n"]]
    assert statuses == [0, 1, 4]


@pytest.mark.parametrize("after_prompt", [False, True])
def test_lines_that_are_piped_together_reach_a_shell(tmp_path, after_prompt):
    words = [GAUNTLET, "play", "--pipe", *script(tmp_path, "eval(input('>'))\n")]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as jail:
        prompt = jail.stdout.read(1) if after_prompt else b""
        said, _ = jail.communicate(f"{SHELL}\necho inside\n".encode(), timeout=60)
    assert prompt + said == b">inside\n"


def test_a_file_that_is_deployed_under_another_name_keeps_the_players(tmp_path):
    write(tmp_path, {"main": WORD_FILTER,
                     "jail.yaml": "script: run\nworkdir: /app\nplace: {run: main.py}\n"})
    event, = run("open", "--target", tmp_path / "jail.yaml")["events"]
    assert event["file"] == "main.py" and "at main.py:2: " in event["detail"]


def test_a_secret_that_is_piped_in_and_echoed_has_not_leaked(tmp_path):
    target = script(tmp_path, "KEY = 'open sesame'\nprint(eval(input()))\n", "secret: open sesame")
    statuses = [gauntlet("play", "--pipe", *target, stdin=text).returncode
                for text in ["'open sesame'\n", "KEY\n"]]
    assert statuses == [0, 3]


def test_a_case_that_spells_bytes_out_is_minimized_as_those_bytes(tmp_path):
    target = script(tmp_path, "s = input()\nassert s[0] == '\\r'\nexec(s)\n")
    spelled = f"# ---\n# title: T\n# class: ordinary\n# escaped: true\n# ---\n\\r{FLAG}\nunread\n"
    shorter = gauntlet("minimize", *target, "-", stdin=spelled).stdout
    assert shorter == spelled.removesuffix("unread\n")


def test_minimize_prints_the_bytes_that_were_seen_to_work(tmp_path):
    target = script(tmp_path, "s = input()\nassert s[0] == '\\r'\nexec(s)\n")
    (tmp_path / "solve").write_bytes(f"\r{FLAG}\n".encode())
    done = subprocess.run([GAUNTLET, "minimize", *target, tmp_path / "solve"], capture_output=True)
    assert "leak" in breaches(run(done.stdout, *target))


def test_an_exit_code_alone_is_no_block(tmp_path):
    target = script(tmp_path, "#" * 300_000 + "\nprint(1 // int(input()))\n")
    result = run("0\n", *target)
    assert (result["verdict"], result["notes"][0]["kind"]) == ("allowed", "unwatched")
