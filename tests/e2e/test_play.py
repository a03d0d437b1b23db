"""`play` on the command line: the score, and folders of levels."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import gauntlet, wait_until
from on_terminal import on_terminal
from solutions import SOLUTIONS

pytestmark = pytest.mark.independent_of("landlock", "python")

FIRST = SOLUTIONS["word-filter"]
LEVEL = "title: Mine\ngoal: Print it.\ntarget: jail.py\nwin: leak\n"
JAIL = "print(eval(input()))\n"


def listed(*args):
    return json.loads(gauntlet("play", "--list", "--json", *args).stdout)


def record():
    return Path(os.environ["XDG_STATE_HOME"]) / "gauntlet" / "play.json"


def refusal(*args):
    done = gauntlet("play", *args)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


@pytest.fixture
def levels(tmp_path):
    """Writes one level of a folder, and gives the flag that names the folder."""
    def write(text=LEVEL, name="01-mine", files=None):
        folder = tmp_path / "levels" / name
        folder.mkdir(parents=True, exist_ok=True)
        for file, content in {"level.yaml": text, "jail.py": JAIL, **(files or {})}.items():
            (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
        return "--levels", folder.parent
    return write


@pytest.mark.full_cell
def test_a_miss_a_hint_and_a_win():
    page = gauntlet("play").stdout
    assert page.startswith("Level 1: ") and '| if "flag" in text:' in page
    assert "hint 1:" not in page and "defence:" not in page
    missed = gauntlet("play", "-c", 'print("FLAG{" + "0" * 32 + "}")')
    assert missed.returncode == 1 and "not won: it takes a breach of kind leak" in missed.stdout
    assert "hint 1:" in gauntlet("play", "--hint").stdout
    assert listed()["score"] == 0

    won = gauntlet("play", "word", "-c", FIRST + "  # with words to spare")
    assert won.returncode == 0
    assert "verdict: escaped" in won.stdout and "won, 75 points" in won.stdout
    assert gauntlet("play").stdout.startswith("Level 2: ")

    assert "hint 2:" in gauntlet("play", "1", "--hint").stdout
    assert "no more hints" in refusal("1", "--hint")
    assert gauntlet("play", "01-word-filter", "-c", FIRST).returncode == 0
    after = listed()
    assert (after["score"], after["solved"], after["levels"][0]["code"]) == (75, 1, FIRST)
    assert after["levels"][1]["defence"] is None and after["levels"][1]["hints"] == []
    assert "defence:" in gauntlet("play", "1").stdout


@pytest.mark.full_cell
def test_a_terminal_gets_the_console_and_the_same_score(levels, terminal):
    levels(name="01-first")
    flag = levels(LEVEL.replace("Print it.", "Print the second flag."), name="02-second")
    assert gauntlet("play", *flag, "-c", FIRST).returncode == 0
    window = terminal()
    window.start("play", *flag)
    window.sees("Print the second flag.")
    window.paste(FIRST)
    wait_until(lambda: listed(*flag)["solved"] == 2, "the win to be kept")


@pytest.mark.full_cell
def test_a_header_does_not_choose_the_profile():
    code = "# ---\n# title: x\n# profile: standard\n# ---\nimport io\n"
    result = json.loads(gauntlet("play", "--json", "static", "-", stdin=code).stdout)
    assert (result["profile"], result["verdict"]) == ("minimal", "blocked")


@pytest.mark.parametrize("args", [["1", "-c", FIRST], ["static", "-c", "1"], ["--pipe", "1"]])
def test_the_reduced_cell_is_named_as_the_obstacle(args):
    assert "a level needs the full cell" in refusal("--cell", "reduced", *args)


@pytest.mark.full_cell
def test_an_authors_levels_have_a_score_of_their_own(levels, tmp_path):
    levels(LEVEL + "points: 7\n", name="2-word-filter")
    flag = levels(LEVEL.replace("jail.py", "t.yaml"), name="10-secret",
                  files={"t.yaml": "script: jail.py\nsecret: hunter2\n",
                         "jail.py": 'KEY = "hunter2"\n' + JAIL})
    (tmp_path / "levels" / "README.md").touch()
    (tmp_path / "try.py").write_text(FIRST)
    assert gauntlet("play", *flag, tmp_path / "try.py").returncode == 0
    page = gauntlet("play", *flag).stdout
    assert 'KEY = "<secret>"' in page and "hunter2" not in page
    assert gauntlet("play", *flag, "-c", "KEY").returncode == 0
    assert (listed(*flag)["score"], listed()["score"]) == (107, 0)
    assert "2 of 2 levels solved" in gauntlet("play", *flag).stdout
    assert "every level is solved" in refusal(*flag, "-c", "1")


@pytest.mark.independent_of("cell")
class TestWithoutARun:
    def test_hints_taken_at_once_are_all_kept(self, levels):
        flag = levels(LEVEL + f"hints: {[f'h{n}' for n in range(12)]}\n")
        with ThreadPoolExecutor(12) as pool:
            calls = list(pool.map(lambda _: gauntlet("play", *flag, "--hint"), range(12)))
        assert [call.returncode for call in calls] == [0] * 12
        assert listed(*flag)["levels"][0]["hints_left"] == 0

    @pytest.mark.parametrize("text, cause", [
        ('{"schema": 1, "ladd', "is damaged"), ("", "is damaged"), ("[]", "is damaged"),
        ('{"schema": 1, "ladders": {"shipped": {"frames": {"hints": -1}}}}', "is damaged"),
        ('{"schema": 2}', "was written by a later release")])
    def test_a_damaged_record_is_left_alone(self, text, cause):
        record().parent.mkdir()
        record().write_text(text)
        for args in ["--list"], ["--hint"], ["-c", FIRST]:
            assert f"{record()} {cause}" in refusal(*args)
        assert record().read_text() == text

    @pytest.mark.parametrize("args, cause", [
        (["99"], "they go from 1 to"), (["no-"], "starts more than one level"),
        (["framse"], 'the nearest is "frames"'), (["1", "gone.py"], "gone.py"),
        (["1", "--list"], "takes no argument"), (["--hint", "-c", "1"], "takes no snippet"),
        (["--target", "x.py"], "only with --pipe"), (["--list", "--flag-file", "x"], "not go"),
        (["--profile", "standard"], "a level has its own"), (["--pipe"], "either a LEVEL or"),
        (["--pipe", "1", "--json"], "does not go with"), (["--levels", "/none"], "/none")])
    def test_bad_usage(self, args, cause):
        assert cause in refusal(*args)

    @pytest.mark.parametrize("old, new, cause", [
        ("goal", "gaol", 'level.yaml:2: unknown key "gaol"'),
        ("jail.py", "gone.py", "gone.py: No such file"),
        ("jail.py", "../../outside.py", "leaves the folder of levels"),
        ("jail.py", "link.py", "leaves the folder of levels"),
        ("jail.py", "code-sandbox:/usr", "neither a shipped target nor a file"),
        ("win:", "profile: ../../outside.py\nwin:", "leaves the folder of levels"),
        ("target: jail.py", "rules: hardened", "only a script or a command has a flag")])
    def test_a_bad_level_is_named(self, levels, tmp_path, old, new, cause):
        flag = levels(LEVEL.replace(old, new))
        (tmp_path / "outside.py").write_text(JAIL)
        (tmp_path / "levels" / "01-mine" / "link.py").symlink_to(tmp_path / "outside.py")
        message = refusal(*flag, "--list")
        assert cause in message and "01-mine/level.yaml" in message

    @pytest.mark.parametrize("name, cause", [("other", "as in 01-other"),
                                             ("02-mine", 'two levels are called "mine"')])
    def test_a_badly_named_folder(self, levels, name, cause):
        levels()
        assert cause in refusal(*levels(name=name))

    def test_a_folder_without_levels(self, tmp_path):
        assert "has no levels" in refusal("--levels", tmp_path)

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
    def test_files_from_windows_read_alike(self, levels, encoding):
        text = LEVEL + "starter: |\n  one\n  two\n"
        clean = gauntlet("play", "--json", *levels(text)).stdout
        flag = levels(text.replace("\n", "\r\n").encode(encoding),
                      files={"jail.py": JAIL.replace("\n", "\r\n").encode("utf-8-sig")})
        assert gauntlet("play", "--json", *flag).stdout == clean != ""

    def test_an_authors_text_stays_text(self, levels):
        flag = levels(LEVEL.replace("Mine", r'"\e]0;a\a"').replace("Print it.", r'"\e[2J"')
                      + r'hints: ["\e[2J"]', files={"jail.py": "# \x1b[2J\n" + JAIL})
        for args in ["--list"], ["--hint"], []:
            shown = on_terminal("play", *flag, *args, env={"NO_COLOR": "1"})
            assert "\x1b" not in shown and r"\x1b" in shown
