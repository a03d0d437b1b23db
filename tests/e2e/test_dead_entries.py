"""An entry of a policy that can never match: an error to `profile check`, a warning elsewhere."""

import json

import pytest

from cases import UNHINDERED, case, write
from harness import gauntlet, run

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

RULES = "extends: hardened\n"
PROFILE = "extends: minimal\n"
CURLY = RULES + "ast:\n  names: {add: [“id”]}\n"
# The sections whose lists a rule file may add any word to, and a word that each list takes.
SAMPLES = {"modules": "a", "ast": "a", "preamble": "a", "landlock": "/a", "seccomp": "read",
           "modules.blocklist": "a.b", "ast.calls": "a.b", "preamble.purge": "a.b",
           "preamble.getters": "itemgetter", "landlock.write_rights": "refer"}


def check(folder, text):
    return gauntlet("profile", "check", "p.yaml", cwd=write(folder, {"p.yaml": text}))


@pytest.mark.parametrize("form, named", [("“{}”", "U+201C, a curly quote"),
                                         ("{}\u00a0", "U+00A0, a no-break space"),
                                         ("{}\u200b", "U+200B, a zero-width space")])
def test_every_list_names_a_stray_character(tmp_path, form, named):
    shown = json.loads(gauntlet("profile", "show", "--json", "hardened").stdout)
    files = {"disable.yaml": RULES + f"disable: [{form.format('fs.read')}]",
             "imports.yaml": PROFILE + f"imports: {{additional: [{form.format('io')}]}}",
             "preimport.yaml": PROFILE + f"preimport: [{form.format('io')}]",
             "blocklist.yaml": PROFILE + f"blocklist: [[math, {form.format('pi')}]]",
             "extends.yaml": f"extends: {form.format('minimal')}",
             "key.yaml": RULES + f"{form.format('ast')}: {{}}"}
    for section in SAMPLES.keys() & shown.keys():
        for key in (key for key, value in shown[section].items() if isinstance(value, list)):
            word = form.format(SAMPLES.get(f"{section}.{key}", SAMPLES[section]))
            files[f"{section}.{key}.yaml"] = RULES + f"{section}: {{{key}: {{add: [{word}]}}}}"
    done = gauntlet("profile", "check", "--json", *files, cwd=write(tmp_path, files))
    assert done.returncode == 2 and len(files) > 40
    errors = {each["file"]: each["error"] for each in map(json.loads, done.stdout.splitlines())}
    assert [name for name in files if named not in (errors[name] or "")] == []


@pytest.mark.parametrize("text, cause", [
    (RULES + "ast: {names: [os.system]}", "this list takes single names"),
    (RULES + "ast: {getters: [operator.attrgetter]}", "this list takes single names"),
    (RULES + "preamble: {remove_builtins: [builtins.id]}", "this list takes single names"),
    (RULES + "ast: {names: [lambda]}", "it is a keyword"),
    (RULES + "ast: {attributes: [2x]}", "starts with a digit"),
    (RULES + "ast: {names: [ﬁlter]}", "U+FB01, a ligature"),
    (RULES + "ast: {names: [id™]}", "U+2122"),
    (RULES + "ast: {sql_words: [löschen]}", "U+00F6"),
    (RULES + "preamble: {audit_process: [os.system os.fork]}", "commas go between"),
    (RULES + "landlock: {read: [/usr /lib]}", "commas go between"),
    (RULES + "landlock: {quiet: [/sys/*]}", "a path is no pattern"),
])
def test_other_entries_that_can_never_match(tmp_path, text, cause):
    done = check(tmp_path, text)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("gauntlet: p.yaml:2: ") and cause in done.stderr


@pytest.mark.parametrize("text", [
    PROFILE + "imports: {additional: [html.parser, html]}",
    RULES + "ast: {names: {add: [größe, 名前], remove: [input]}, strings: ['“a”', l’a]}",
    "extends: curly\nast: {names: {remove: [“id”]}}",
    "extends: curly\nast: {names: [id]}",
])
def test_what_can_match_or_was_mended_passes_and_so_does_its_shown_form(tmp_path, text):
    done = check(write(tmp_path, {"curly.yaml": CURLY}), text)
    assert done.returncode == 0 and "no effect" not in done.stderr
    assert check(tmp_path, gauntlet("profile", "show", tmp_path / "p.yaml").stdout).returncode == 0


def test_a_stored_file_still_runs_with_one_warning(tmp_path):
    write(tmp_path, {"p.yaml": CURLY, "lessons.yaml": PROFILE + "blocklist: [[math, “pi”]]",
                     "a": case("1", "ordinary", "profile: lessons.yaml", 'stdout: ""',
                               hardened=UNHINDERED, reference=UNHINDERED)})
    done = gauntlet("run", "--rules", "p.yaml", "-c", "print(1)", cwd=tmp_path)
    assert done.returncode == 0 and "verdict: allowed" in done.stdout
    assert done.stderr.splitlines()[0] == (
        'gauntlet: warning: p.yaml:3: ast.names: "“id”" has no effect: it has U+201C, a curly '
        "quote; type it again in plain characters")
    assert gauntlet("replay", "a.py", cwd=tmp_path).stderr.count("has no effect") == 1


def test_a_submodule_never_lets_its_package_in(tmp_path):
    write(tmp_path, {"p.yaml": PROFILE + "imports: {additional: [os.path]}"})
    for rules in ["hardened", "reference"]:
        result = run("import os; os.getcwd()", "--profile", tmp_path / "p.yaml", "--rules", rules)
        assert result["verdict"] == "blocked"


def test_a_call_with_several_dots_is_refused(tmp_path):
    write(tmp_path, {"p.yaml": RULES + "ast: {calls: [datetime.date.today]}"})
    rules = ["--rules", tmp_path / "p.yaml"]
    (event, ) = run("import datetime\ndatetime.date.today()", *rules)["events"]
    assert event["detail"] == "a call of 'datetime.date.today' is blocked"
    assert run("import datetime\ndatetime.datetime.today()", *rules)["verdict"] == "allowed"


def test_the_repl_warns_of_a_file_and_refuses_a_change(tmp_path):
    done = gauntlet("repl", stdin=b":rules p.yaml\n:deny name os.system\n",
                    cwd=write(tmp_path, {"p.yaml": CURLY}))
    said = done.stdout + done.stderr
    assert said.count("U+201C") == 1 and "takes single names" in said and "On trial" not in said
