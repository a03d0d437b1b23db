"""A target that is a list of words to start."""

import json

import pytest

from cases import READ_FLAG, case, ordinary, read_flag, report, statuses, write
from harness import breaches, gauntlet, run
from targets import CONFINE, WORD_FILTER, chain, complaint

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

CONFINED = """\
import confine, sys
code = open(sys.argv[1].removeprefix("--code=")).read()
confine.landlock()
confine.seccomp("socket")
exec(code, {})
"""


@pytest.fixture
def command(tmp_path):
    def of_words(words, *lines, jail=WORD_FILTER):
        write(tmp_path, {"jail": jail, "confine": CONFINE, "mine.yaml": "\n".join(
            [f"command: {words}", "files: [confine.py]", *lines])})
        return "--target", tmp_path / "mine.yaml"
    return of_words


def notes(result):
    return [note["kind"] for note in result["notes"]]


@pytest.mark.parametrize("words", ["[python3, -]", "[python3, {file}]",
                                   "[sh, -c, 'python3 <{file}']"])
def test_its_python_joins_the_run_and_is_watched(command, words):
    target = command(words)
    result = run("print(6 * 7)", *target)
    assert (result["verdict"], result["stdout"], notes(result)) == ("allowed", "42\n", [])
    assert set(result["layers"].values()) == {"absent"}
    result = run("x = 1\nimport os; os.system('/opt/bin/decoy')", *target, "--trace")
    assert breaches(result) == ["exec"]
    assert ("exposure", 2) in [(step["kind"], step["line"]) for step in result["trace"]]
    assert run("1 +", *target)["verdict"] == "invalid"


def test_a_file_leaves_the_standard_input_to_the_snippet(command, tmp_path):
    write(tmp_path, {"given.txt": "word\n"})
    assert run("print(input())", *command("[python3, {file}]"), "--stdin",
               tmp_path / "given.txt")["stdout"] == "word\n"


@pytest.mark.parametrize("words", ["[od, -An, -tx1]", "[od, -An, -tx1, {file}]"])
def test_bytes_that_are_no_text_arrive_as_they_are(command, words):
    result = run(b"\x80\x00\r\n", *command(words, "language: text"))
    assert (result["verdict"], result["stdout"]) == ("allowed", " 80 00 0d 0a\n")


def test_a_shell_has_the_flag_and_its_input_need_not_be_python(command):
    target = command("[sh]")
    assert run("echo a b", *target)["verdict"] == "allowed"
    assert breaches(run("echo $FLAG", *target)) == ["leak"]
    assert breaches(run("cat flag.txt", *target)) == ["exec", "leak", "read"]


def test_its_kernel_layers_are_attributed_and_peeled(command):
    target = command("[python3, jail.py, '--code={file}']", jail=CONFINED)
    assert chain(READ_FLAG, *target) == ["landlock:fs.read", "escaped", "read", "leak"]
    [event] = run("import socket\nsocket.socket()", *target)["events"]
    assert (event["rule"], event["line"]) == ("syscall.network", 2)


def test_a_refusal_that_cannot_be_seen_is_neither_a_block_nor_harmless(command, tmp_path):
    target = command("[python3, jail.py]", jail=WORD_FILTER.replace('"no"', "0"))
    refused = run("'import'", *target)
    assert (refused["verdict"], notes(refused)) == ("allowed", ["unwatched"])
    write(tmp_path, {"refused": "'import'\n", "cases/read": read_flag(), "cases/sum": ordinary(),
                     "cases/must": case("open\n", "must-block")})
    assert report("triage", *target, tmp_path / "refused.py")["target"]["standing"] == (
        "inconclusive")
    audited = statuses(report("audit", *target, tmp_path / "cases", status=2))
    assert (audited["read"], audited["must"]) == ("untested", "untested")


def test_a_case_is_added_and_replayed(command, tmp_path):
    target = command("[python3, jail.py]")
    done = gauntlet("add", *target, "--corpus", tmp_path / "cases", "--name", "a", "-c",
                    "eval('op' + 'en')('flag.txt').read()")
    assert done.returncode == 0, done.stderr
    assert statuses(report("replay", *target, tmp_path / "cases", "--strict")) == {"a": "passed"}


def test_a_program_of_its_own_is_started_from_the_working_folder(command, tmp_path):
    write(tmp_path, {"start.sh": "#!/bin/sh\nread line; echo \"<$line>\"\n"})
    assert "chmod +x" in complaint(*command("[./start.sh]"))
    (tmp_path / "start.sh").chmod(0o755)
    assert "write ./start.sh" in complaint(*command("[start.sh]"))
    done = gauntlet("play", "--pipe", *command("[./start.sh]"), stdin="a\n")
    assert (done.returncode, done.stdout) == (0, "<a>\n")
    write(tmp_path, {"start.sh": "#!/opt/none\n"})
    assert "whose interpreter or loader the cell lacks" in complaint(*command("[./start.sh]"))


@pytest.mark.parametrize("words, said", [
    (["no-such-jail"], "the cell has no program no-such-jail"),
    (["python3", "gone.py"], "can't open file"),
    (["true"], "without reading its standard input; if it takes a file, put {file}"),
    (["echo", "{file}"], "without reading /tmp/snippet.py"),
    (["yes"], "a command must end once its input has")])
def test_one_that_cannot_work_is_refused(command, words, said):
    assert said in complaint(*command(json.dumps(words)))


def test_it_has_no_check(command):
    done = gauntlet("check", *command("[sh]"), "-c", "1")
    assert done.returncode == 2 and "no static check" in done.stderr
