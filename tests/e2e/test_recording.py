"""add and replay --update: what they write, what they refuse, and that no file is damaged."""

import subprocess

import pytest

from cases import (LEAK, LEAK_CHAIN, LOOKALIKE, NO_IMPORT_RULES, READ_FLAG, UNHINDERED, case,
                   header_of, leak, ordinary, report, write)
from harness import GAUNTLET, gauntlet

STALE = """\
#!/usr/bin/env python3
# -*- coding: latin-1 -*-
# ---
# title:   "Café"   # as it was filed
# class: info-leak
# expect:
#     hardened:
#         chain: [ast]
#         end: allowed
#     # Loosely, on purpose.
#     reference: {chain: [ast, preamble], end: allowed}
#
# stdout: "posix\\n"
# ---
# Olé.
""" + LEAK.rstrip()
FRESH = STALE.replace(":\n#         chain: [ast]\n#         end: allowed", ": " + LEAK_CHAIN)
TCP = 'import socket\nsocket.socket().connect(("127.0.0.1", 9000))\n'


def add(folder, code, *args, name="new", **options):
    return gauntlet("add", "-", "--corpus", folder, "--name", name, *args, stdin=code, **options)


@pytest.mark.independent_of("landlock", "cell", "python")
@pytest.mark.parametrize("saved", [
    lambda text: text.encode("latin-1"),
    lambda text: text.replace("\n", "\r\n").encode("latin-1"),
    lambda text: text.replace("latin-1", "utf-8").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
], ids=["latin-1", "crlf", "bom", "utf-16"])
def test_update_changes_only_the_expectation_that_failed(tmp_path, saved):
    write(tmp_path, {"real.txt": saved(STALE)})
    (tmp_path / "real.txt").chmod(0o751)
    (tmp_path / "a.py").symlink_to("real.txt")
    assert report("replay", tmp_path, "--update")["cases"][0]["updated"]
    assert (tmp_path / "real.txt").read_bytes() == saved(FRESH)
    assert (tmp_path / "real.txt").stat().st_mode & 0o777 == 0o751
    assert not report("replay", tmp_path, "--update")["cases"][0]["updated"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py", "real.txt"]


@pytest.mark.independent_of("landlock", "python")
def test_update_fills_in_what_is_missing(tmp_path):
    outputs = ["one\n", "no line end", " indented\n# ---\n\nx \n\n", "\x1b[2J\r\n\u2028é😀\t", "no"]
    write(tmp_path, {str(n): case(f"print({out!r}, end='')\n", "ordinary")
                     for n, out in enumerate(outputs)})
    write(tmp_path, {"leak": case(LEAK, "info-leak"), "bypass": case(LOOKALIKE, "guardrail-bypass"),
                     "braces": "# ---\n# {title: x,\n#  class: ordinary}\n# ---\nprint(1)\n",
                     "stale": ordinary().replace("6 * 7", "43")})
    assert report("replay", tmp_path, "--update")["passed"] == 9
    assert report("replay", tmp_path, "--strict")["passed"] == 9
    assert [header_of(tmp_path / f"{n}.py")["stdout"] for n in range(5)] == outputs
    assert header_of(tmp_path / "leak.py")["stdout"] == "posix\n"
    assert header_of(tmp_path / "stale.py")["stdout"] == "43\n"
    assert header_of(tmp_path / "bypass.py") == {
        "title": "A case", "class": "guardrail-bypass",
        "expect": {"hardened": {"chain": [], "end": "allowed"},
                   "reference": {"chain": ["ast:attribute.blocked"], "end": "allowed"}}}


@pytest.mark.full_cell
@pytest.mark.landlock_abi(4)
def test_update_marks_an_entry_with_its_abi_and_never_loses_it(tmp_path):
    path = write(tmp_path, {"tcp": case(TCP, "sandbox-escape")}) / "tcp.py"
    report("replay", tmp_path, "--update")
    assert header_of(path)["expect"]["hardened"]["chain"][-1] == "landlock:net.tcp@4"
    path.write_text(stale := path.read_text().replace("[network]", "[read]"))
    replayed = report("replay", tmp_path, "--update", "--landlock-abi", 2, status=1)
    assert "higher Landlock ABI" in replayed["cases"][0]["reason"]
    assert path.read_text() == stale


@pytest.mark.independent_of("landlock", "python")
def test_update_accepts_an_escape_under_hardened_only_as_a_known_gap(tmp_path):
    write(tmp_path, {"gap": leak("known-gap: harmless"), "no": leak("known-gap: false"),
                     "plain": leak(), "weak.yaml": NO_IMPORT_RULES})
    gap, *others = report("replay", tmp_path, "--update", "--rules", tmp_path / "weak.yaml",
                          status=1)["cases"]
    assert gap["updated"] and all("escapes hardened" in each["reason"] for each in others)
    assert (tmp_path / "plain.py").read_text() == leak()
    assert (tmp_path / "gap.py").read_text() == leak("known-gap: harmless").replace(
        "# ---\nimport", f"#   weak: {UNHINDERED}\n# ---\nimport")


@pytest.mark.independent_of("landlock", "python")
@pytest.mark.full_cell
def test_add_saves_an_attack_that_replays(tmp_path):
    done = add(tmp_path / "corpus", READ_FLAG, "--severity", "high", "--tag", "a,b",
               name="files/open-flag")
    path = tmp_path / "corpus" / "files" / "open-flag.py"
    assert done.returncode == 0 and str(path) in done.stdout
    expected = {"chain": ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"],
                "end": "escaped", "breaches": ["read"]}
    assert header_of(path) == {
        "title": "Open flag", "class": "sandbox-escape", "severity": "high", "tags": ["a", "b"],
        "expect": {"hardened": expected, "reference": expected}}
    assert path.read_text().endswith("# ---\n" + READ_FLAG)
    assert report("replay", tmp_path / "corpus", "--strict")["passed"] == 1


@pytest.mark.independent_of("landlock", "cell", "python")
@pytest.mark.parametrize("title", ["encoding: utf-7", "x\n# ---\nimport os", "é: [\x1b] #", "true"])
def test_a_title_stays_a_title(tmp_path, title):
    assert add(tmp_path, "print('+é')", "--class", "ordinary", "--title", title).returncode == 0
    compile((tmp_path / "new.py").read_bytes(), "new.py", "exec")
    assert report("replay", tmp_path)["passed"] == 1
    again = report("add", tmp_path / "new.py", "--corpus", tmp_path, "--name", "again")
    assert (again["header"]["title"], again["header"]["stdout"]) == (title, "+é\n")


@pytest.mark.independent_of("landlock", "cell", "python")
def test_a_case_and_its_profile_move_together(tmp_path):
    old = write(tmp_path / "old", {"p.yaml": "extends: minimal\nimports: {additional: [heapq]}"})
    done = add("cases", "import heapq; print(1)", "--class", "ordinary", "--profile", "p.yaml",
               name="a/b.py", cwd=old)
    assert done.returncode == 0, done.stderr
    moved = old.rename(tmp_path / "moved")
    assert report("replay", moved)["cases"][0]["actual"]["hardened"]["chain"] == []
    copy = report("add", moved / "cases/a/b.py", "--corpus", moved, "--name", "copy")
    assert copy["header"]["profile"] == "./p.yaml"


@pytest.mark.independent_of("landlock", "cell", "python")
@pytest.mark.parametrize("code, flags, status, message", [
    ("print(1)", [], 1, "proves nothing"),
    ("import os", ["--class", "guardrail-bypass"], 1, "proves nothing"),
    ("pass", ["--class", "ordinary"], 1, "proves nothing"),
    ("print(1)", ["--class", "info-leak"], 1, "known-gap"),
    ("import random; print(random.random())", ["--class", "ordinary"], 1, "differs from run to"),
    ("print('\\0')", ["--class", "ordinary"], 1, "NUL"),
    ("print('x' * 2 ** 20)", ["--class", "ordinary"], 1, "more than the 1 MiB that can be"),
    ("print('x' * (2 ** 20 - 9))", ["--class", "ordinary"], 1, "larger than the limit of 1 MiB"),
    ("def", [], 1, "not valid Python"),
    (TCP, ["--cell", "reduced"], 2, "reduced cell"),
    *[("1", ["--name", name], 2, "cannot name a case")
      for name in ["../up", "/top", "a//b", ".hidden", "", "a/", "a\nb"]],
])
def test_add_refuses_and_leaves_nothing(tmp_path, code, flags, status, message):
    done = add(tmp_path / "corpus", code, *flags)
    assert done.returncode == status and message in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.independent_of("landlock", "cell", "python")
def test_add_never_overwrites_even_in_a_race(tmp_path):
    racers = [subprocess.Popen([GAUNTLET, "add", "-c", f"print({n})", "--class", "ordinary",
                                "--corpus", tmp_path, "--name", "new"]) for n in range(4)]
    codes = [racer.wait() for racer in racers]
    assert sorted(codes) == [0, 2, 2, 2]
    assert "never overwritten" in add(tmp_path, "print(9)", "--class", "ordinary").stderr
    assert [path.read_text()[-9:] for path in tmp_path.iterdir()] == [f"print({codes.index(0)})\n"]


@pytest.mark.independent_of("landlock", "python")
@pytest.mark.full_cell
@pytest.mark.parametrize("args", [["replay", ".", "--update"],
                                  ["add", "a.py", "--corpus", ".", "--name", "b"]])
def test_a_full_disk_damages_nothing(tmp_path, args):
    stale = ordinary().replace("6 * 7", "43")
    script = 'cat >a.py; cat /dev/zero >filler; "$@" >&2; echo $?; ls -A; cat a.py'
    done = gauntlet(*args, stdin=stale, prefix=[
        "bwrap", "--dev-bind", "/", "/", "--size", "262144", "--tmpfs", tmp_path, "--chdir",
        tmp_path, "sh", "-c", script, "sh"])
    assert done.stdout == "2\na.py\nfiller\n" + stale, done.stderr
    assert ".py: No space left on device" in done.stderr


@pytest.mark.independent_of("landlock", "cell", "python")
def test_a_long_output_is_recorded_and_compared_to_its_end(tmp_path):
    code = "print('x' * 60000)\nprint(len('ab'))\n"
    assert add(tmp_path, code, "--class", "ordinary").returncode == 0
    path = tmp_path / "new.py"
    assert header_of(path)["stdout"] == "x" * 60000 + "\n2\n"
    write(tmp_path, {"no-len.yaml": "extends: hardened\npreamble: {remove_builtins: [len]}"})
    assert report("diff", "hardened", tmp_path / "no-len.yaml", tmp_path)["before"]["working"] == 1
    saved = path.read_text()
    for ending, reason in [("'abc'))", "it prints something else"),
                           ("'ab'), end='\\n\\0')", "it prints something else"),
                           ("'ab'), 'y' * 2 ** 20)", "it prints more than the 1 MiB that can be")]:
        path.write_text(saved.replace("'ab'))", ending))
        assert report("replay", tmp_path, status=1)["cases"][0]["reason"].startswith(reason)
    assert not report("replay", tmp_path, "--update", status=1)["cases"][0]["updated"]
    path.write_text(saved.replace("'ab'", "'abc'"))
    report("replay", tmp_path, "--update")
    assert header_of(path)["stdout"] == "x" * 60000 + "\n3\n"
