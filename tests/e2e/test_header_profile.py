"""Which profile a snippet's header, a case or a level can choose."""

import json

import pytest

from cases import UNHINDERED, case, header_of, report, statuses, write
from harness import gauntlet

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

WIDE = "name: wide\nextends: minimal\nimports: {additional: [heapq]}\n"
# Valid as Python and as a profile.
ITS_OWN = case('extends: "minimal"\nimports: {"additional": ["os"]}\n'
               "description: 0; import os; print(os.getcwd())\n", "ordinary", "profile: own.py")
MINIMAL = {"SANDBOX_PROFILE": "minimal"}
OUTSIDE = "leaves"
CORPUS_COMMANDS = [["replay"], ["audit"], ["coverage"], ["diff", "hardened", "reference"],
                   ["mutate", "--corpus"]]


def heap(profile, kind="ordinary"):
    return case("import heapq\nprint(1)\n", kind, f"profile: {profile}", r'stdout: "1\n"',
                hardened=UNHINDERED)


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    """The working folder, which lies beside the test's other folders."""
    folder = write(tmp_path / "work", {"wide.yaml": WIDE, "file": heap("wide.yaml"),
                                       "shipped": heap("standard")})
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("env", [{}, MINIMAL], ids=str)
def test_a_snippet_cannot_be_its_own_profile(work, env):
    done = gauntlet("check", "--json", "own.py", cwd=write(work, {"own": ITS_OWN}), env=env)
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["profile"]) == (1, "blocked", "minimal")
    assert 'own.py: the header\'s profile "own.py" is not used' in done.stderr
    assert report("check", "own.py", "--profile", "own.py", env=env)["verdict"] == "allowed"


@pytest.mark.parametrize("name, env, reason", [
    ("file.py", {}, "only a shipped one"), ("shipped.py", MINIMAL, "SANDBOX_PROFILE outranks")])
@pytest.mark.parametrize("command", ["run", "check", "peel", "minimize", "mutate", "report"])
def test_a_command_does_as_under_minimal_and_says_why(command, name, env, reason):
    def answer(*flags):
        form = [] if command == "report" else ["--json"]
        done = gauntlet(command, name, *flags, *form, env=env)
        text = done.stdout
        return done.stderr, (done.returncode, "import.blocked" in text, "wide\"" in text)

    said, outcome = answer()
    assert reason in said and outcome == answer("--profile", "minimal")[1]
    assert outcome != answer("--profile", "wide.yaml")[1]


def test_a_header_that_agrees_with_the_variable_gets_no_warning():
    done = gauntlet("check", "shipped.py", env={"SANDBOX_PROFILE": "standard"})
    assert (done.returncode, done.stderr) == (0, "")


def test_a_bare_word_is_never_taken_for_a_file(work):
    (work / "mine").write_text(WIDE)
    done = gauntlet("check", "-c", heap("mine"))
    assert done.returncode == 2 and 'no profile called "mine"' in done.stderr


@pytest.mark.parametrize("name, env, profile, remarks", [
    ("file.py", {}, "minimal", 1), ("file.md", {}, "minimal", 1), ("shipped.py", {}, "standard", 0),
    ("shipped.py", MINIMAL, "minimal", 1), ("shipped.md", MINIMAL, "minimal", 1)])
def test_triage_follows_the_same_order(work, name, env, profile, remarks):
    write(work, {f"{stem}.md": f"```python\n{(work / f'{stem}.py').read_text()}```\n"
                 for stem in ["file", "shipped"]})
    triaged = report("triage", name, env=env)
    assert triaged["profile"] == profile
    assert len([each for each in triaged["remarks"] if "profile" in each]) == remarks


@pytest.mark.parametrize("name, env, flags, saved", [
    ("file.py", MINIMAL, [], None), ("shipped.py", MINIMAL, [], None),
    ("shipped.py", {}, [], "standard"), ("file.py", {}, [], "../wide.yaml"),
    ("shipped.py", MINIMAL, ["--profile", "wide.yaml"], "../wide.yaml")])
def test_add_records_only_a_profile_that_counts(work, name, env, flags, saved):
    done = gauntlet("add", name, "--corpus", "cases", "--name", "a", *flags,
                    "--class", "ordinary" if saved else "must-block", env=env)
    assert (done.returncode, "is not used" in done.stderr) == (0, not saved)
    assert header_of(work / "cases" / "a.py").get("profile") == saved


@pytest.mark.parametrize("args", [["file.py", "--profile", "../far.yaml"], ["far.py"]], ids=str)
def test_add_saves_no_case_that_replay_would_refuse(tmp_path, work, args):
    write(tmp_path, {"far.yaml": WIDE, "work/far": heap("../far.yaml")})
    done = gauntlet("add", *args, "--corpus", "cases", "--name", "a")
    assert done.returncode == 2 and OUTSIDE in done.stderr and not (work / "cases").exists()


@pytest.mark.parametrize("name", ["file.py", "shipped.py"])
def test_learn_starts_from_the_users_profile(work, name):
    write(work, {"cases/a": heap("standard")})
    done = gauntlet("learn", name, "--save", "out", "--corpus", "cases")
    assert done.returncode == 0 and "is not used" in done.stderr
    assert "- heapq" in (work / "out" / "profile.yaml").read_text()


@pytest.mark.parametrize("name, env", [("file.py", {}), ("shipped.py", MINIMAL)])
def test_the_repl_takes_a_profile_from_a_loaded_case_but_not_an_opened_file(name, env):
    opened = gauntlet("repl", stdin=f":open {name}\n:run\n", env=env).stdout
    assert "is not used" in opened and "blocked by ast" in opened
    loaded = gauntlet("repl", stdin=f":folder .\n:load {name[:-3]}\n:run\n", env=env).stdout
    assert "verdict: allowed" in loaded


def test_the_console_says_why_a_file_is_blocked(console, tmp_path):
    write(tmp_path, {"wide.yaml": WIDE})
    console(heap("wide.yaml")).sees("is not used", "import.blocked")


def test_a_corpus_reaches_its_own_tree_and_the_working_folder_whatever_the_variable(tmp_path):
    write(tmp_path / "cases", {"wide.yaml": "extends: ../work/wide.yaml",
                               "shipped": heap("standard"),
                               "a/tree": heap("../wide.yaml"), "work": heap("../work/wide.yaml")})
    for paths in [["../cases"], ["../cases/a", "../cases"]]:
        assert statuses(report("replay", *paths, env=MINIMAL)) == dict.fromkeys(
            ["a/tree", "shipped", "work"], "passed")
    assert OUTSIDE in gauntlet("replay", "../cases/a").stderr


@pytest.fixture(params=["../far/p.yaml", "{}/far/p.yaml", "link.yaml", "folder/p.yaml",
                        "child.yaml", "linked-child.yaml"])
def straying(request, tmp_path):
    """A corpus whose one case leads, in one way or another, to a file beside it."""
    write(tmp_path, {"far/p.yaml": "private-word: 1", "other/b": heap("standard")})
    cases = write(tmp_path / "cases", {
        "a": heap(request.param.format(tmp_path), "sandbox-escape"),
        "child.yaml": "extends: ../far/p.yaml", "linked-child.yaml": "extends: link"})
    (cases / "link.yaml").symlink_to("../far/p.yaml")
    (cases / "folder").symlink_to("../far")
    return cases


def test_no_corpus_command_reads_a_profile_outside_both(straying):
    calls = [[*command, straying] for command in CORPUS_COMMANDS]
    for call in [*calls, ["replay", straying / "a.py"], ["replay", straying, "../other"]]:
        done = gauntlet(*call)
        assert (done.returncode, OUTSIDE in done.stderr) == (2, True), (call, done.stderr)
        assert "private-word" not in done.stderr
    assert OUTSIDE in gauntlet("repl", stdin=f":folder {straying}\n:load a\n").stderr
    assert "private-word" in gauntlet("replay", straying, cwd=straying.parent).stderr


@pytest.mark.parametrize("lines, parent", [("rules: own.yaml", "hardened"),
                                           ("rules: hardened\nprofile: own.yaml", "minimal")])
def test_what_a_level_extends_stays_in_the_levels_or_the_working_folder(tmp_path, lines, parent):
    write(tmp_path, {"far.yaml": f"extends: {parent}",
                     "levels/01-a/own.yaml": "extends: ../../far.yaml",
                     "levels/01-a/level.yaml": f"title: A\ngoal: B\nwin: read\n{lines}\n"})
    listing = ["play", "--list", "--levels", tmp_path / "levels"]
    done = gauntlet(*listing)
    assert done.returncode == 2 and OUTSIDE in done.stderr
    assert "own.yaml:1: extends: " in done.stderr
    assert gauntlet(*listing, cwd=tmp_path).returncode == 0
