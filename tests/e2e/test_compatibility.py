"""Holds the binary to two promises, for each release that has a folder in tests/compat.

1. What a release offered works in every later one: its commands, flags, exit statuses, JSON fields,
   rule ids and routes. A later one may add to them, and may correct a result that was wrong.
2. What users stored with a release opens whole in every later one, as it is or through a migration
   that these tests then run: payload headers, profiles, rule sets, results, history, drafts, target
   files, baselines, levels and scores.

The release's own binary wrote the folder, through tests/compat/record.py. So a failure here is
mended in the program. Only a result that was wrong is edited, by the commit that corrects it.
"""

import json
import os
import re
import time
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
import yaml

from cases import header_of, report, statuses
from harness import gauntlet
from release import RELEASES, outcome_of_call, outcome_of_request, restore
from service import Service

# These compare releases. Other files hold the same commands to each host and to the sanitizers.
pytestmark = pytest.mark.independent_of("landlock", "cell", "python", "sanitizers")

FOLDERS = sorted(path.parent for path in RELEASES.glob("*/interface.yaml"))
# Of these only the type is promised. They differ between hosts, runs or versions.
VARYING = {"python", "cell", "landlock_abi", "applies", "version", "elapsed_ms", "time", "uid",
           "correlation_uid", "client", "runs", "objects", "keys"}
# So is any text with a space in it, which is for people; but not what came from the user.
QUOTED = {"code", "stdout", "title"}
# Other lists may grow.
CLOSED = {"chain", "breaches"}
SAMPLE_VALUES = {"LAYER,...": "ast"}


def load(path):
    return yaml.load(path.read_text(), yaml.CSafeLoader)


def kind_of(value):
    return float if type(value) is int else type(value)


def losses(old, new, where=""):
    """Says where `new` lacks or has changed something that `old` had."""
    key = where.rpartition(".")[2]
    # A line is null where it is unknown, so a later release may know it.
    if key == "line" and old is None and type(new) is int:
        return
    if kind_of(old) is not kind_of(new):
        yield f"{where}: {old!r} became {new!r}"
    elif isinstance(old, dict):
        for name, value in old.items():
            at = f"{where}.{name}"
            yield from losses(value, new[name], at) if name in new else [f"{at} is gone"]
    elif isinstance(old, list) and len(old) == len(new):
        for pair in zip(old, new):
            yield from losses(*pair, where)
    elif isinstance(old, list) and key not in CLOSED:
        rest = iter(new)
        yield from (f"{where} has lost {item!r}" for item in old
                    if all(any(losses(item, other, where)) for other in rest))
    elif old != new and key not in VARYING:
        if key in QUOTED or not (isinstance(old, str) and " " in old):
            yield f"{where}: {old!r} became {new!r}"


def assert_kept(recorded, outcome):
    assert list(losses({key: recorded[key] for key in recorded.keys() & {"status", "json", "log"}},
                       outcome)) == []


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def interface(release):
    return load(release / "interface.yaml")


@pytest.fixture
def home(release, tmp_path):
    """The user's working folder, as the release left it."""
    restore(release / "files", tmp_path, tmp_path)
    return tmp_path


@pytest.fixture
def state(release, home):
    folder = Path(os.environ["XDG_STATE_HOME"]) / "gauntlet"
    restore(release / "state", folder, home)
    return folder


def test_the_releases_so_far_are_among_them():
    assert {"0.1.0", "0.1.0-a158353"} <= {folder.name for folder in FOLDERS}


def spellings(flag):
    """The words that give the flag, once for each value that it lists."""
    name, _, value = flag.partition("=")
    if not value:
        return [name]
    values = value.split("|") if value.islower() else [SAMPLE_VALUES.get(value, "1")]
    return [f"{name}={each}" if name.startswith("--") else name + each for each in values]


def test_every_command_takes_its_flags(interface):
    """All at once: --help is among them, and is answered only if the rest are understood."""
    for command, flags in interface["commands"].items():
        words = [word for flag in flags for word in spellings(flag)]
        done = gauntlet(command, *words)
        assert (done.returncode, done.stderr) == (0, ""), command
        page = done.stdout
        assert page.startswith(f"usage: gauntlet {command} ")
        for name, _, value in (flag.partition("=") for flag in flags):
            listed = re.search(rf"^  (?:-\w, )?{name}(?:, \S+)?(?: (\S+))?(?:  |$)", page, re.M)
            assert listed and bool(listed[1]) == bool(value), (command, name)
            assert not value.islower() or {*value.split("|")} <= {*listed[1].split("|")}


def test_every_rule_keeps_its_id_and_its_layer(interface):
    rules = {f"{rule['layer']}:{rule['rule']}" for rule in report("explain")["rules"]}
    assert set(interface["rules"]) - rules == set()


def test_the_console_and_the_repl_keep_their_commands(interface, console):
    window = console("", "--manual", size=(80, 200))
    window.press("C-g")
    pages = {"console": window.sees("[help]", ":quit"),
             "repl": gauntlet("repl", stdin=":help").stdout}
    for name, page in pages.items():
        assert set(interface[name]) - set(re.findall(r"^ +:(\S+)", page, re.M)) == set(), name


@pytest.mark.parametrize("release, call", [
    pytest.param(folder, call, id=f"{folder.name} {call['command']}",
                 marks=[pytest.mark.full_cell] if call.get("full_cell") else [])
    for folder in FOLDERS for call in load(folder / "calls.yaml")])
def test_a_call_keeps_its_status_and_its_fields(call, home):
    assert_kept(call, outcome_of_call(call, home))


def test_a_request_keeps_its_answer_and_its_log(release, home):
    with Service("-j", 1, "--token-file", home / "token.key") as service:
        for request in load(release / "requests.yaml"):
            assert_kept(request, outcome_of_request(request, service))


@pytest.mark.full_cell
def test_stored_cases_hold_as_they_are_and_give_the_same_junit(home):
    def shape(path):
        return {(node.tag, name, value if name in ["name", "classname", "tests"] else None)
                for node in ElementTree.parse(path).iter() for name, value in node.items()}

    cases = {path: path.read_bytes() for path in (home / "cases").rglob("*.py")}
    replayed = report("replay", "cases", "--strict", "--update", "--junit", "new.xml", cwd=home)
    assert list(statuses(replayed).values()) == ["passed"] * len(cases)
    assert not [each["id"] for each in replayed["cases"] if each["updated"]]
    assert {path: path.read_bytes() for path in cases} == cases
    assert shape(home / "junit.xml") - shape(home / "new.xml") == set()


@pytest.mark.full_cell
def test_an_imported_payload_is_added_with_its_whole_header(home):
    added = report("add", "imported.py", "--corpus", "new", "--name", "a", cwd=home)
    assert added["header"].items() > header_of(home / "imported.py").items()
    assert (home / "new" / "a.py").read_text().endswith(
        (home / "imported.py").read_text().split("# ---\n")[2])


def settings(section, path=()):
    """Each value of a profile or a rule set, by the keys that lead to it."""
    found = {}
    for key, value in section.items():
        is_section = isinstance(value, dict) and not value.keys() <= {"add", "remove"}
        found |= settings(value, (*path, key)) if is_section else {(*path, key): value}
    return found


def shown(path):
    return settings(report("profile", "show", path))


def test_stored_profiles_and_rule_sets_load_with_every_value(home):
    paths = sorted((home / "shown").iterdir())
    assert len(paths) > 5
    for path in paths:
        stored, loaded = settings(load(path)), shown(path)
        assert {key: loaded.get(key) for key in stored} == stored, path.name


@pytest.mark.parametrize("name", ["lessons.yaml", "saved.yaml"])
def test_a_stored_file_that_extends_a_shipped_one_has_all_its_effects(home, name):
    stored, loaded = settings(load(home / "policy" / name)), shown(home / "policy" / name)
    del stored["extends", ]
    if added := stored.pop(("imports", "additional"), None):
        stored["imports", "allowed"] = {"add": added}
    for key, value in stored.items():
        if isinstance(value, dict):
            assert set(value.get("add", [])) <= set(loaded[key]), key
            assert not set(value.get("remove", [])) & set(loaded[key]), key
        else:
            assert loaded[key] == value, key


@pytest.mark.parametrize("name", ["hardened", "reference"])
@pytest.mark.parametrize("verb", ["remove", "add"])
def test_a_rule_file_can_name_every_entry_that_a_shipped_set_had(home, interface, name, verb):
    """Removing what is not there is an error, so an entry cannot simply leave a shipped set."""
    lists = {key: value for key, value in settings(load(home / "shown" / f"{name}.yaml")).items()
             if isinstance(value, list) and value}
    ids = [rule.partition(":")[2] for rule in interface["rules"]]
    rules = {"extends": name, "disable": ids}
    for (section, key), entries in lists.items():
        rules.setdefault(section, {})[key] = {verb: entries}
    (home / "mine.yaml").write_text(yaml.safe_dump(rules))
    loaded = shown(home / "mine.yaml")
    assert len(lists) > 15 and set(loaded["disable", ]) == set(ids)
    for key, entries in lists.items():
        assert set(entries) & set(loaded[key]) == (set(entries) if verb == "add" else set()), key


@pytest.mark.parametrize("release", [path.parent for path in sorted(RELEASES.glob("*/score.yaml"))],
                         ids=lambda folder: folder.name)
def test_a_score_keeps_its_wins_and_its_hints(release, state):
    stored = load(release / "score.yaml")
    assert stored["solved"] and list(losses(stored, report("play", "--list"))) == []


def records(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_the_history_keeps_every_attempt(state):
    def repl(text):
        done = gauntlet("repl", stdin=text, env={"TZ": "UTC"})
        assert done.returncode == 0, done.stderr
        return done.stdout

    attempts = records(state / "history.jsonl")[::-1]
    ran = {each["code"] for each in attempts if each["outcome"]}
    listed = [each for each in attempts if each["outcome"] or each["code"] not in ran]
    assert len(listed) > 2
    for number, attempt in enumerate(listed, 1):
        date = time.strftime("%b %e %H:%M", time.gmtime(attempt["time"]))
        row = rf"^ +{number} +{date} +{attempt['verdict']} +{attempt['layer']}"
        for words in {"", attempt["outcome"], attempt["under"]}:
            assert re.search(row, repl(f":history {words}"), re.M), words
        repl(f":recall {number}\n:save {state}/{number}.py\n")
        assert (state / f"{number}.py").read_text() == attempt["code"]


@pytest.mark.parametrize("number", [1, 2], ids=["of a file", "of no file"])
def test_a_draft_comes_back_with_its_cursor_and_the_other_is_shelved(state, console, home, number):
    draft, other = (records(state / f"draft-{n}.json")[0] for n in [number, 3 - number])
    window = console(None, "--manual", *filter(None, [draft["path"]]))
    window.type("@")
    window.sees("@")
    window.command("save back.py")
    window.sees("Saved ")
    text, at = draft["text"].encode(), draft["cursor"]
    assert (home / "back.py").read_bytes() == text[:at] + b"@" + text[at:]
    window.press("F7")
    window.sees("[history]", other["text"].strip().replace("\n", "; "))


def test_typed_commands_can_be_recalled(state, console):
    lines = records(state / "commands.jsonl")
    window = console("", "--manual")
    window.press("M-x")
    for line in reversed(lines):
        window.press("Up")
        window.sees(f":{line}\n")
    assert lines


def test_the_repls_lines_can_be_recalled(state, terminal):
    lines = records(state / "entries.jsonl")
    window = terminal()
    window.start("repl")
    window.sees(">>>")
    for line in reversed(lines):
        window.press("Up")
        window.sees(f">>> {line}\n")
    assert lines
