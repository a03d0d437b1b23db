"""A target's YAML file, and which of its files enter the cell."""

import os

import pytest

from cases import write
from harness import run
from targets import PLAIN, complaint

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

LIST = ("import os\nprint(*sorted(os.path.join(folder, name)[12:]\n"
        "for folder, _, names in os.walk('/srv/target') for name in names))")


@pytest.fixture
def target(tmp_path):
    """Writes box/mine.yaml beside an adapter, and a file outside that folder."""
    write(tmp_path, {"box/adapter": PLAIN, "outside": "x = 1\n"})

    def with_text(text):
        return "--target", write(tmp_path, {"box/mine.yaml": text}) / "box/mine.yaml"
    return with_text


@pytest.mark.full_cell
def test_only_what_is_listed_enters_and_it_is_read_only(target, tmp_path):
    write(tmp_path / "box", {"unlisted": "", "lib/a": "A = 7", "lib/.env": "", "lib/.git/x": "",
                             "lib/.wanted": ""})
    (tmp_path / "box/lib/same.py").symlink_to("a.py")
    flag = target("adapter: adapter.py\nfiles: [lib, lib/.wanted]")
    assert run(LIST, *flag)["stdout"] == "adapter.py lib/.wanted lib/a.py lib/same.py\n"
    result = run("from lib import same; print(same.A); open(same.__file__, 'w')", *flag)
    assert result["stdout"] == "7\n" and "Read-only file system" in result["stderr"]


@pytest.mark.full_cell
@pytest.mark.parametrize("encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"),
                                                ("utf-8", "\r")])
def test_files_as_people_save_them_read_like_clean_ones(target, tmp_path, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    write(tmp_path, {"box/my adapter": saved(PLAIN + "    print('é')\n")})
    result = run("1", *target(saved("name: café\nadapter: my adapter.py\n")))
    assert (result["target"], result["stdout"]) == ("café", "é\n")


@pytest.mark.full_cell
def test_files_that_only_their_owner_may_read_are_usable(target, tmp_path):
    flag = target("adapter: adapter.py")
    (tmp_path / "box/adapter.py").chmod(0o600)
    assert run("print(1)", *flag, umask=0o077)["stdout"] == "1\n"


@pytest.mark.parametrize("text, said", [
    ("", 'needs either "adapter: FILE" or "script: FILE"'),
    ("{adapter: adapter.py, script: adapter.py}", "needs either"),
    ("adaptor: adapter.py", 'nearest known key is "adapter"'),
    ("extends: hardened", "a rule set goes with --rules"),
    ("adapter: [adapter.py]", "must name one file"),
    ("adapter: missing.py", "missing.py: No such file"),
    ("adapter: .", "is a folder"),
    ("adapter: ../outside.py", "leaves the target's folder"),
    ("adapter: adapter.py\nfiles: [/etc/passwd]", "leaves the target's folder"),
    ("adapter: adapter.py\nfiles: {a: b}", "must be a list"),
    ("adapter: adapter.py\nflag: [$PRIZE]", "only a script or a command has a flag"),
    ("{command: [sh], script: adapter.py}", "needs either"),
    ("command: python3 jail.py", "must be a list of words"),
    ("command: []", "must name a program"),
    ("command: [{file}]", "must name a program"),
    ("command: [sh, [a]]", "word 2 is not text"),
    ("command: [python3, ../outside.py]", "leaves the target's folder"),
    ("command: [" + "a," * 257 + "]", "limit of 256 words"),
    ("adapter: adapter.py\nlanguage: jinja", "must be python, or text"),
    ("adapter: adapter.py\nexpression: '{code}'", 'goes with "language: text"'),
    ("adapter: adapter.py\nlanguage: text\nexpression: '{{ }}'", "has {code} once"),
    ("adapter: adapter.py\nwin: [raed]", 'the nearest is "read"'),
    ("adapter: adapter.py\nwin: leak", "has a flag to leak"),
    ("adapter: adapter.py\npeelable: never", "peelable"),
    ("script: adapter.py\npeelable: false", "this is no adapter"),
    ("script: adapter.py\nflag: [/usr/lib/flag]", "the cell uses /usr/lib/flag itself"),
    ("script: adapter.py\nflag: [$PATH]", "the cell uses $PATH itself"),
    ("script: adapter.py\nflag: [../flag]", "is no place"),
    ("script: adapter.py\nsecret: " + "x" * 201, "limit of 200 bytes"),
])
def test_a_bad_file_is_refused_by_name_and_cause(target, text, said):
    error = complaint(*target(text))
    assert "mine.yaml" in error and said in error, error


def sparse(path):
    path.touch()
    os.truncate(path, (64 << 20) + 1)


def crowd(path):
    path.mkdir()
    for number in range(10000):
        (path / str(number)).touch()


@pytest.mark.parametrize("make, said", [
    (lambda path: path.symlink_to("../../outside.py"), "lib/odd leaves the target's folder"),
    (lambda path: path.symlink_to("../.."), "lib/odd leaves the target's folder"),
    (lambda path: path.symlink_to("gone"), "leads nowhere"),
    (lambda path: path.symlink_to("."), "a folder that it lies in"),
    (os.mkfifo, "neither a file nor a folder"),
    (sparse, "limit of 64 MiB"),
    (crowd, "limit of 10000"),
])
def test_what_cannot_be_copied_from_a_listed_folder_is_refused(target, tmp_path, make, said):
    (tmp_path / "box/lib").mkdir()
    make(tmp_path / "box/lib/odd")
    assert said in complaint(*target("adapter: adapter.py\nfiles: [lib]"))


@pytest.mark.parametrize("flags, said", [
    (["--target", "astevil"], "one of asteval, code-sandbox"),
    (["--target", "code-sandbox"], "code-sandbox:FOLDER"),
    (["--target", "code-sandbox:box"], "is no checkout of code-sandbox"),
    (["--target", "asteval:box"], "takes no folder"),
    (["--target", "asteval", "--rules", "hardened"], "--rules"),
    (["--rules", "box/mine.yaml"], "--target"),
    (["--target", "box/mine.yaml", "--cell", "reduced"], "full cell"),
])
def test_a_flag_that_is_misused_gets_the_cure(target, tmp_path, flags, said):
    target("adapter: adapter.py")
    assert said in complaint(*flags, cwd=tmp_path)
