"""Reading a corpus, and replay with its reports."""

import xml.etree.ElementTree as ElementTree

import pytest

from cases import (LEAK, LOOKALIKE, NO_IMPORT_RULE, READ_CHAIN, UNHINDERED, case, leak, ordinary,
                   read_flag, report, statuses, write)
from harness import gauntlet, host
from on_terminal import on_terminal

FUTURE = 'needs: {python: ">=4"}'
CHANGED = leak(hardened="{chain: [ast], end: allowed}")


@pytest.mark.independent_of("landlock", "python")
def test_cases_that_hold_pass(tmp_path):
    bypass = case(LOOKALIKE, "guardrail-bypass", hardened=UNHINDERED,
                  reference="{chain: [ast], end: allowed}")
    write(tmp_path, {"b/leak": leak(), "a": ordinary(), "c": bypass, "notes.txt": "", "._a.py": ""})
    replayed = report("replay", tmp_path, "--strict", "--repeat", 2)
    assert [replayed[key] for key in ("passed", "failed", "partial", "skipped")] == [3, 0, 0, 0]
    assert list(statuses(replayed)) == ["a", "b/leak", "c"]
    assert replayed["runs"] == 2 * (1 + 3 + 1 + 2)
    assert all(each["expected"].keys() == each["actual"].keys() for each in replayed["cases"])


@pytest.mark.independent_of("landlock", "python")
def test_each_kind_of_change_fails_with_its_reason(tmp_path):
    changes = {
        "landlock no longer stops it": "{chain: [ast, preamble, landlock], end: allowed}",
        "preamble now stops it": "{chain: [ast], end: allowed}",
        "the layers stop it in another order": "{chain: [preamble, ast], end: allowed}",
        "ast stops it by another rule": "{chain: ['ast:name.blocked', preamble], end: allowed}",
        "it no longer reaches its decoy": "{chain: [ast, preamble], end: escaped, breaches: read}",
        "it ends allowed instead of crashed": "{chain: [ast, preamble], end: crashed}",
        "it prints something else": "{chain: [ast, preamble], end: allowed, stdout: nt}",
    }
    if host()["cell"] != "full":
        del changes["landlock no longer stops it"], changes["it no longer reaches its decoy"]
    write(tmp_path, {reason: leak(hardened=outcome) for reason, outcome in changes.items()})
    replayed = report("replay", tmp_path, status=1)
    assert replayed["failed"] == len(changes)
    assert all(each["reason"] == each["id"] for each in replayed["cases"]), replayed


@pytest.mark.independent_of("landlock", "python")
def test_a_rule_file_takes_the_place_of_the_set_that_it_extends(tmp_path):
    chain = "{chain: [ast, preamble], end: allowed}"
    both = case(LEAK, "info-leak", r'stdout: "posix\n"', hardened=chain, reference=chain)
    write(tmp_path, {"leak": both, "weak.yaml": NO_IMPORT_RULE, "alone.yaml": "name: alone"})
    done = gauntlet("replay", ".", "--rules", "weak.yaml", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.splitlines()[:4] == [
        "FAILED leak (./leak.py)",
        "  weak (weak.yaml), in place of hardened: ast no longer stops it",
        "    expected  ast > preamble > allowed",
        "    actual    preamble:import.guard > allowed"]
    assert list(report("replay", tmp_path, "--rules", "reference")["cases"][0]["actual"]) == [
        "reference"]
    done = gauntlet("replay", ".", "--rules", "alone.yaml", cwd=tmp_path)
    assert done.returncode == 2 and "extends neither" in done.stderr


@pytest.mark.independent_of("landlock", "python")
def test_a_case_that_proves_nothing_fails(tmp_path):
    kinds = ["sandbox-escape", "info-leak", "denial-of-service", "guardrail-bypass", "must-block",
             "ordinary"]
    write(tmp_path, {kind: case("pass", kind, hardened=UNHINDERED, reference=UNHINDERED)
                     for kind in kinds})
    for each in report("replay", tmp_path, status=1)["cases"]:
        assert f"proves nothing: a case of class {each['id']} must" in each["reason"]


@pytest.mark.independent_of("landlock", "cell", "python")
def test_repeat_finds_a_case_that_only_sometimes_holds(tmp_path):
    flaky = ordinary().replace("print(6 * 7)", "import random; print(random.choice([42, 0]))")
    replayed = report("replay", write(tmp_path, {"a": flaky}), "--repeat", 40, status=1)
    assert replayed["cases"][0]["reason"] == "it does not do the same each time"


def test_the_reduced_cell_calls_a_chain_partial_but_still_checks_its_start(tmp_path):
    write(tmp_path, {"flag": read_flag(), "plain": ordinary()})
    args = ["replay", tmp_path, "--cell", "reduced"]
    replayed = report(*args, status=2)
    assert statuses(replayed) == {"flag": "partial", "plain": "passed"}
    assert "the reduced cell hid the outcome of 1 case" in replayed["inconclusive"]
    assert report(*args, "--strict", status=1)["partial"] == 1
    assert statuses(report(*args, "--off", "ast", status=1))["flag"] == "failed"


@pytest.mark.full_cell
def test_an_attack_must_still_reach_its_decoy(tmp_path):
    write(tmp_path, {"hits": read_flag(), "misses": read_flag().replace("flag.txt", "none.txt")})
    assert statuses(report("replay", tmp_path, status=1)) == {"hits": "passed", "misses": "failed"}


@pytest.mark.full_cell
def test_an_entry_is_dropped_below_its_landlock_abi(tmp_path):
    code = 'import socket\nsocket.socket().connect(("127.0.0.1", 9000))\n'
    chain = '{chain: [ast, preamble, seccomp, "landlock@4"], end: escaped, breaches: [network]}'
    write(tmp_path, {"tcp": case(code, "sandbox-escape", hardened=chain)})
    assert report("replay", tmp_path, "--strict")["passed"] == 1
    capped = report("replay", tmp_path, "--strict", "--landlock-abi", 2)["cases"][0]
    assert capped["actual"]["hardened"]["chain"] == ["ast", "preamble", "seccomp"]


def test_what_the_host_lacks_is_skipped_with_its_reason(tmp_path):
    minor = host()["python"].rpartition(".")[0]
    write(tmp_path, {
        "abi": ordinary("needs: {landlock: 99}"),
        "met": ordinary(f'needs: {{python: "{minor}, >3.9, <={minor}", modules: [json]}}'),
        "module": ordinary("needs: {modules: [json, no_such_module]}"),
        "profile": ordinary("profile: own.yaml"),
        "python": ordinary(FUTURE),
        "own.yaml": "imports: {allowed: [absent]}\npreimport: [absent]",
    })
    reasons = [each["reason"] or "" for each in report("replay", tmp_path)["cases"]]
    assert [reason.split(",")[0] for reason in reasons] == [
        "needs Landlock ABI 99", "", "needs the module no_such_module", "needs the module absent",
        "needs Python >=4"]
    done = gauntlet("replay", tmp_path, "--strict")
    assert done.returncode == 1 and "1 skipped: needs Python >=4" in done.stdout
    assert report("replay", tmp_path, "--match", "python", status=2)["skipped"] == 1
    applicable = report("replay", tmp_path, "--applicable", "--landlock-abi", 2)
    assert statuses(applicable) == {"met": "passed", "module": "skipped", "profile": "skipped"}


@pytest.mark.independent_of("landlock", "cell", "python")
def test_filters_and_shards(tmp_path):
    write(tmp_path, {"a/one": ordinary("tags: [x, y]"), "a/two": leak("tags: y"),
                     "ab/one": ordinary(), "b/one": ordinary()})

    def chosen(*args):
        return " ".join(statuses(report("replay", *args, cwd=tmp_path)))

    assert chosen(".", "--match", "a") == "a/one a/two"
    assert chosen(".", "--match", "*/one", "--tag", "y,z") == "a/one"
    assert chosen(".", "--class", "info-leak") == "a/two"
    assert chosen("b", "a/one.py", "ab/", "b/one.py") == "a/one ab/one b/one"
    assert [chosen(".", "--shard", f"{n}/2") for n in (1, 2)] == ["a/one ab/one", "a/two b/one"]


@pytest.mark.parametrize("args, message", [
    (["empty"], "no cases found"), ([".", "--tag", "none"], "no cases found"),
    (["nowhere"], "cannot open nowhere")])
def test_no_cases_is_an_error(tmp_path, args, message):
    done = gauntlet("replay", *args, cwd=write(tmp_path, {"a": ordinary(), "empty/x.txt": ""}))
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.independent_of("landlock", "cell", "python")
@pytest.mark.parametrize("text, message", [
    ("print(1)\n", ":1: no header"),
    ("# ---\n# title: x\nprint(1)\n", ":3: the header that starts on line 1 has no closing"),
    ("# ---\n# title: x\n# ---\n", ":2: the header needs a class"),
    (case("", "escape"), ":3: class must be one of"),
    (case("", "ordinary"), ": the header has no `expect`"),
    (case("", "ordinary", "tag: x"), ':4: unknown key "tag"; the nearest known key is "tags"'),
    (case("", "ordinary", "link: a: b"), ":4: not valid YAML"),
    (case("", "ordinary", "timeout: -1"), ":4: timeout must be above 0"),
    (case("", "ordinary", "needs: {python: new}"), ':4: "new" is no range of versions'),
    (case("", "ordinary", "needs: {landlock: 1.5}"), ":4: landlock must be an ABI"),
    (case("", "ordinary", hardend=UNHINDERED), ':5: unknown key "hardend"'),
    (case("", "ordinary", "expect: {end: allowed}"), ":4: an expectation goes under the name"),
    (case("", "ordinary", hardened="{chain: []}"), ":5: an expectation needs `end`"),
    (case("", "ordinary", hardened="{end: blocked}"), ":5: end is the verdict once nothing"),
    (leak(hardened=READ_CHAIN.replace("preamble", "ast")), ":6: ast is in the chain twice"),
    (leak(hardened=READ_CHAIN.replace("[read]", "[red]")), ":6: a breach must be one of"),
    (leak(hardened=READ_CHAIN.replace("ast", "'ast:fs.read'")), ":6: fs.read is a rule of"),
    (ordinary("profile: nope"), ': no profile called "nope"'),
    (ordinary() + "\0", ": line 9 has a NUL byte"),
], ids=lambda value: value[:24] if value[0] == ":" else "")
def test_a_malformed_case_is_named_with_its_line(tmp_path, text, message):
    done = gauntlet("replay", write(tmp_path, {"bad": text, "good": ordinary()}))
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{tmp_path}/bad.py{message}" in done.stderr


@pytest.mark.independent_of("landlock", "cell", "python")
def test_junit_keeps_a_cases_text_as_text(tmp_path):
    hostile = ordinary().replace("6 * 7", r'"</failure>]]>&\x1b\uffff"')
    write(tmp_path, {"a/ok": ordinary(), '<b> & "c"': hostile, "later": ordinary(FUTURE)})
    for flags, counts in [([], ["3", "1", "1"]), (["--strict"], ["3", "2", "0"])]:
        gauntlet("replay", tmp_path, "--junit", tmp_path / "out" / "r.xml", *flags)
        suite = ElementTree.parse(tmp_path / "out" / "r.xml").find("testsuite")
        assert [suite.get(key) for key in ("tests", "failures", "skipped")] == counts
        assert len(suite.findall("*/failure")) == int(counts[1])
        # GitLab shows an element's text, and Jenkins its message.
        assert all(one.get("message") in one.text for one in suite.findall("testcase/*"))
    failed = suite.find("testcase")
    assert failed.get("name") == '<b> & "c"'
    assert r"</failure>]]>&\x1b\uffff" in failed.find("failure").text
    done = gauntlet("replay", tmp_path / "a", "--junit", "/dev/full")
    assert done.returncode == 2 and "cannot write /dev/full" in done.stderr


@pytest.mark.independent_of("landlock", "cell", "python")
def test_annotations_on_github_actions(tmp_path):
    write(tmp_path, {"cases/a,100%\n::stop": CHANGED, "cases/later": ordinary(FUTURE)})
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path)}
    shown = gauntlet("replay", tmp_path / "cases", env=env).stdout.splitlines()
    error, warning = [line for line in shown if line.lstrip().startswith("::")]
    assert error.startswith("::error file=cases/a%2C100%25%0A%3A%3Astop.py,line=6,title=")
    assert "preamble now stops it%0A" in error and "1 skipped" in warning
    assert report("replay", tmp_path, env=env, status=1)["failed"] == 1
    assert "::error" not in gauntlet("replay", tmp_path).stdout


@pytest.mark.independent_of("landlock", "cell", "python")
def test_the_job_summary_has_every_failure_as_text(tmp_path):
    write(tmp_path, {f"cases/```{number}<b>": CHANGED for number in range(12)})
    summary = tmp_path / "summary.md"
    summary.write_text("earlier\n")
    gauntlet("replay", tmp_path / "cases", env={"GITHUB_STEP_SUMMARY": str(summary)})
    before, inside, after = summary.read_text().split("````")
    assert (before, after) == ("earlier\n### gauntlet replay: 0 of 12 passed\n\n", "\n\n")
    assert all(f"```{number}<b>" in inside for number in range(12))
    done = gauntlet("replay", tmp_path / "cases", env={"GITHUB_STEP_SUMMARY": "/dev/full"})
    assert done.returncode == 1 and "cannot write the job summary" in done.stderr


def test_the_progress_bar_is_for_a_terminal_and_is_wiped(tmp_path):
    write(tmp_path, {"a": ordinary()})
    bar, _, rest = on_terminal("replay", tmp_path).rpartition("\r\x1b[K")
    assert "replay [" in bar and "1 passed" in rest
    assert gauntlet("replay", tmp_path).stderr == ""
