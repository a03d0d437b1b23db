"""Entries of a policy that were pasted with stray characters, or can never match."""

import json

import pytest

from cases import ordinary, report, write
from harness import denials, gauntlet, run

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")

RULES = "extends: hardened\n"
PROFILE = "extends: minimal\n"
DEAD = RULES + "ast:\n  names: {add: [os.system]}\n"
DEAD_ALLOWING = RULES + "landlock:\n  quiet: {add: [/sys/*]}\n"
ALLOWING = {"imports", "preimport", "modules.allow", "modules.event_loops",
            "preamble.harmless_dunders", "landlock.read", "landlock.execute", "landlock.write",
            "landlock.quiet"}
# The sections whose lists a rule file may add any word to, and a word that each list takes.
SAMPLES = {"modules": "a", "ast": "a", "preamble": "a", "landlock": "/a", "seccomp": "read",
           "modules.blocklist": "a.b", "ast.calls": "a.b", "preamble.purge": "a.b",
           "preamble.getters": "itemgetter", "landlock.write_rights": "refer"}


def check(folder, text):
    return gauntlet("profile", "check", "p.yaml", cwd=write(folder, {"p.yaml": text}))


def every_list(form):
    """For each list of either kind of file, a file that gives it one word in this form."""
    shown = report("profile", "show", "hardened")
    files = {"disable": RULES + f"disable: [{form.format('fs.read')}]",
             "imports": PROFILE + f"imports: {{additional: [{form.format('io')}]}}",
             "preimport": PROFILE + f"preimport: [{form.format('io')}]",
             "blocklist": PROFILE + f"blocklist: [[{form.format('math')}, {form.format('pi')}]]"}
    for section in SAMPLES.keys() & shown.keys():
        for key in (key for key, value in shown[section].items() if isinstance(value, list)):
            word = form.format(SAMPLES.get(f"{section}.{key}", SAMPLES[section]))
            files[f"{section}.{key}"] = RULES + f"{section}: {{{key}: {{add: [{word}]}}}}"
    assert len(files) > 38
    return files


def load(folder, text):
    return gauntlet("profile", "show", "--json", "p.yaml", cwd=write(folder, {"p.yaml": text}))


@pytest.mark.parametrize("form", ["“{}”", "‘{}’", "„{}“", '“{}"', "{}\u00a0", "\u202f“{}”\u00a0"])
def test_in_every_list_a_pasted_entry_means_the_plain_one(tmp_path, form):
    plain = every_list("{}")
    for key, text in every_list(form).items():
        done = load(tmp_path, text)
        assert (done.returncode, done.stderr) == (0, ""), key
        assert done.stdout == load(tmp_path, plain[key]).stdout, key


@pytest.mark.parametrize("text", [
    RULES + "modules:\n  deny:\n    add:\n      - json\u00a0\n",
    (RULES + "modules:\n  deny:\n    add:\n      - “json” # why\n").replace(" ", "\u00a0"),
    RULES + 'modules: {deny: ["json\u00a0"]}',
    RULES + "modules: {deny: [“re, json”]}",
])
def test_a_pasted_entry_refuses(tmp_path, text):
    assert denials(run("import json", "--rules", write(tmp_path, {"p.yaml": text}) / "p.yaml")) == [
        "import.blocked"]


def test_plain_quotes_keep_a_text_letter_for_letter(tmp_path):
    text = RULES + "# größe 名前\nast:\n\u00a0 strings: [a\u00a0b, 'c,\u00a0',\u00a0'“d”', ‘it’s’]"
    assert json.loads(load(tmp_path, text).stdout)["ast"]["strings"] == [
        "a b", "c,\u00a0", "“d”", "it’s"]


def test_any_other_stray_is_named_and_only_a_list_that_allows_still_loads(tmp_path):
    done = {key: load(tmp_path, text) for key, text in every_list("{}\u200b").items()}
    assert [key for key in done if "U+200B, a zero-width space" not in done[key].stderr] == []
    assert {key: each.returncode for key, each in done.items()} == {
        key: 0 if key in ALLOWING else 2 for key in done}


@pytest.mark.parametrize("text", ["extends: “minimal”", RULES + "“ast”: {}"])
def test_a_stray_outside_a_list_is_named(tmp_path, text):
    done = check(tmp_path, text)
    assert done.returncode == 2 and "U+201C, a curly quote" in done.stderr


@pytest.mark.parametrize("text, cause", [
    (RULES + "ast: {names: [os.system]}", "this list takes single names"),
    (RULES + "ast: {getters: [operator.attrgetter]}", "this list takes single names"),
    (RULES + "preamble: {remove_builtins: [builtins.id]}", "this list takes single names"),
    (RULES + "ast: {names: [lambda]}", "lambda is a keyword"),
    (RULES + "ast: {calls: [re.import]}", "import is a keyword"),
    (RULES + "ast: {strings: [“a, b”]}", "U+201C, a curly quote"),
    (RULES + "ast: {strings: [“a” “b”]}", "U+201C, a curly quote"),
    (RULES + "ast: {names: [“”]}", "U+201C, a curly quote"),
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
    "extends: dead\nast: {names: {remove: [os.system]}}",
    "extends: dead\nast: {names: [id]}",
])
def test_what_can_match_or_was_mended_passes_and_so_does_its_shown_form(tmp_path, text):
    done = check(write(tmp_path, {"dead.yaml": DEAD}), text)
    assert done.returncode == 0 and "no effect" not in done.stderr
    assert check(tmp_path, gauntlet("profile", "show", tmp_path / "p.yaml").stdout).returncode == 0


@pytest.mark.parametrize("command", [
    "run -c 1", "check -c 1", "peel -c 1", "minimize -c 1", "mutate -c 1", "report -c 1", "reach",
    "batch", "repl", "replay a.py", "audit a.py", "coverage a.py", "learn -c 1 --save out",
    "add -c 1 --corpus new --name a", "profile export", "explain name.blocked"])
def test_a_dead_entry_that_refuses_ends_every_command(tmp_path, command):
    write(tmp_path, {"p.yaml": DEAD, "a": ordinary()})
    done = gauntlet(*command.split(), "--rules", "p.yaml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith('gauntlet: p.yaml:3: ast.names: "os.system" has no effect: ')


def test_so_does_one_in_the_profile_of_a_case_or_in_the_file_of_a_batch_line(tmp_path):
    write(tmp_path, {"p.yaml": DEAD, "lessons.yaml": PROFILE + "blocklist: [[math, pi™]]",
                     "a": ordinary("profile: lessons.yaml")})
    done = gauntlet("replay", "a.py", cwd=tmp_path)
    assert done.returncode == 2 and '"math.pi™" has no effect' in done.stderr
    lines = [{"code": "1", "rules": "p.yaml"}, {"code": "1", "profile": "lessons.yaml"}] * 2
    done = gauntlet("batch", stdin="\n".join(map(json.dumps, lines)), cwd=tmp_path)
    assert done.returncode == 2
    assert ["has no effect" in json.loads(line)["error"] for line in done.stdout.splitlines()] == [
        True] * 4


def test_many_dead_entries_are_listed_and_the_rest_counted(tmp_path):
    done = check(tmp_path, RULES + f"ast: {{names: {[f'a.b{n}' for n in range(30)]}}}")
    listed = done.stderr.count("has no effect")
    assert listed > 1 and done.stderr.endswith(f"and {30 - listed} more with no effect\n")


def test_a_dead_entry_that_allows_runs_with_one_warning_and_fails_its_check(tmp_path):
    assert check(tmp_path, DEAD_ALLOWING).returncode == 2
    done = gauntlet("run", "--rules", "p.yaml", "-c", "print(1)", cwd=tmp_path)
    assert done.returncode == 0 and "verdict: allowed" in done.stdout
    assert done.stderr.startswith('gauntlet: warning: p.yaml:3: landlock.quiet: "/sys/*" has no ')
    assert done.stderr.count("has no effect") == 1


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


def test_the_repl_warns_of_a_file_that_allows_and_refuses_the_rest(tmp_path):
    done = gauntlet("repl", stdin=b":rules p.yaml\n:rules dead.yaml\n:deny name os.fork\n:rules\n",
                    cwd=write(tmp_path, {"p.yaml": DEAD_ALLOWING, "dead.yaml": DEAD}))
    said = done.stdout + done.stderr
    assert said.count("no pattern") == 1 and said.count("takes single names") == 2
    assert "On trial" not in said and said.count("The rule set is p (p.yaml)") == 2


def test_the_repl_takes_a_pasted_word_and_saves_the_plain_one(tmp_path):
    done = gauntlet("repl", stdin=":deny module “json”\u00a0\nimport json\n:save-rules p.yaml\n",
                    cwd=tmp_path)
    assert "blocked by ast" in done.stdout
    assert "add: [json]" in (tmp_path / "p.yaml").read_text()


def test_a_no_break_space_that_breaks_a_header_is_named():
    done = gauntlet("run", "-c", "# ---\n# title:\u00a0A\n# class: ordinary\n# ---\n")
    assert "a no-break space follows a colon" in done.stderr
