"""A case's expectations go by the names of rule sets: those installed, and users' own files."""

import json
import shutil

import pytest

from cases import (LEAK, LEAK_CHAIN, NO_IMPORT_RULE, NO_IMPORT_RULES, UNHINDERED, case, header_of,
                   leak, ordinary, report, statuses, write)
from harness import ROOT, gauntlet

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")


@pytest.mark.independent_of("sanitizers")
def test_a_third_rule_set_is_recorded_replayed_updated_and_covered(tmp_path):
    shutil.copytree(ROOT / "profiles", tmp_path / "profiles")
    strict = tmp_path / "profiles" / "rules" / "strict.yaml"
    strict.write_text("extends: hardened\nast:\n  names: {add: [len]}\n")

    def command(*args, status=0):
        done = gauntlet(*args, "--json", cwd=tmp_path, env={"GAUNTLET_DATA": str(tmp_path)})
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout)

    added = command("add", "-c", "print(len('ab'))", "--class", "ordinary", "--corpus", "cases",
                    "--name", "length")
    assert {name: outcome["chain"] for name, outcome in added["header"]["expect"].items()} == {
        "hardened": [], "reference": [], "strict": ["ast:name.blocked"]}
    assert list(command("replay", "cases", "--rules", "strict")["cases"][0]["actual"]) == ["strict"]
    covered = command("coverage", "cases", "--rules", "strict")["rules"]
    assert covered["strict"]["pinned"] == {"name.blocked": "length"}

    strict.write_text("extends: hardened\n")
    assert command("replay", "cases", status=1)["cases"][0]["reason"] == "ast no longer stops it"
    command("replay", "cases", "--update")
    assert "#   strict: {chain: [], end: allowed}\n" in (tmp_path / "cases/length.py").read_text()


GUARD_ALONE = {"chain": ["preamble:import.guard"], "end": "allowed"}


@pytest.mark.parametrize("file, name, key", [
    ("mine.yaml", "", "mine"), ("mine.yaml", "name: ours\n", "ours"),
    ("mine.yaml", "name: hardened\n", "mine.yaml"), ("hardened.yaml", "", "hardened.yaml"),
    ("./reference", "", "./reference"),
])
def test_update_writes_under_a_files_own_name_and_never_a_shipped_one(tmp_path, file, name, key):
    write(tmp_path, {"cases/a": leak()})
    (tmp_path / file).write_text(name + NO_IMPORT_RULE)
    before = header_of(tmp_path / "cases/a.py")

    def replay(*flags, status=0):
        return report("replay", "cases", "--rules", file, *flags, status=status, cwd=tmp_path)

    failed = replay(status=1)
    assert (failed["rules_file"], failed["cases"][0]["rules_files"]) == (file, {"hardened": file})
    replay("--update")
    before["expect"][key] = GUARD_ALONE
    assert header_of(tmp_path / "cases/a.py") == before
    assert list(replay("--strict")["cases"][0]["actual"]) == [key]
    (tmp_path / file).write_text(name + "extends: hardened")
    assert replay(status=1)["cases"][0]["reason"] == "ast now stops it"


def test_update_with_a_file_leaves_the_other_sets_and_their_output_alone(tmp_path):
    stale = case("print(43)\n", "ordinary", r'stdout: "42\n"', hardened=UNHINDERED,
                 reference=UNHINDERED)
    write(tmp_path, {"new": case("print(1)\n", "ordinary"), "stale": stale,
                     "mine.yaml": "extends: reference"})
    replayed = report("replay", ".", "--update", "--rules", "mine.yaml", status=1, cwd=tmp_path)
    assert "update it without --rules" in replayed["cases"][1]["reason"]
    assert list(header_of(tmp_path / "new.py")["expect"]) == ["mine"]
    assert (tmp_path / "stale.py").read_text() == stale.replace(
        "# ---\nprint", '#   mine: {chain: [], end: allowed, stdout: "43\\n"}\n# ---\nprint')


def test_a_set_that_cannot_be_found_is_never_passed_over_in_silence(tmp_path):
    write(tmp_path, {"both": case(LEAK, "must-block", hardened=LEAK_CHAIN, mine=LEAK_CHAIN),
                     "only": case(LEAK, "must-block", mine=LEAK_CHAIN), "plain": ordinary(),
                     "mine.yaml": "extends: hardened", "other.yaml": "extends: hardened"})
    replayed = report("replay", tmp_path)
    assert statuses(replayed) == {"both": "partial", "only": "skipped", "plain": "passed"}
    assert replayed["unchecked_rules"] == ["mine"] and "--rules" in replayed["cases"][0]["reason"]
    assert gauntlet("replay", tmp_path, "--strict").returncode == 1
    assert report("replay", tmp_path, "--strict", "--rules", tmp_path / "mine.yaml")["passed"] == 3
    done = gauntlet("replay", "both.py", "--strict", "--rules", "other.yaml", cwd=tmp_path)
    assert done.returncode == 0 and 'expect of the rule set "mine"' in done.stdout


def test_add_records_a_file_beside_the_shipped_sets(tmp_path):
    write(tmp_path, {"mine.yaml": "extends: reference\nast: {names: {add: [id]}}"})

    def expect(name, code, rules):
        return report("add", "-c", code, "--class", "must-block", "--corpus", ".", "--name", name,
                      "--rules", rules, cwd=tmp_path)["header"]["expect"]

    assert {name: each["chain"] for name, each in expect("a", "id(1)", "mine.yaml").items()} == {
        "hardened": [], "reference": [], "mine": ["ast:name.blocked"]}
    assert list(expect("b", LEAK, "reference")) == ["reference"]
    covered = report("coverage", "a.py", "--rules", "mine.yaml", cwd=tmp_path)["rules"]["reference"]
    assert (covered["file"], covered["pinned"]) == ("mine.yaml", {"name.blocked": "a"})


def test_a_file_with_no_parent_is_checked_where_a_case_names_it(tmp_path):
    write(tmp_path, {"a": ordinary(), "alone.yaml": gauntlet("profile", "show", "hardened").stdout})
    args = ["replay", ".", "--rules", "alone.yaml"]
    assert gauntlet(*args, cwd=tmp_path).returncode == 2
    report(*args, "--update", cwd=tmp_path)
    assert list(report(*args, "--strict", cwd=tmp_path)["cases"][0]["actual"]) == ["alone.yaml"]


def test_a_file_does_not_get_a_lost_refusal_blessed(tmp_path):
    refused = case(LEAK, "must-block", hardened=LEAK_CHAIN)
    write(tmp_path, {"a": refused, "open.yaml": NO_IMPORT_RULES})
    replayed = report("replay", ".", "--update", "--rules", "open.yaml", status=1, cwd=tmp_path)
    assert "under open (open.yaml) no layer refuses it" in replayed["cases"][0]["reason"]
    assert (tmp_path / "a.py").read_text() == refused


def test_every_report_of_a_corpus_names_the_file(tmp_path):
    write(tmp_path, {"a": ordinary(), "x<.yaml": "name: hardened\nextends: hardened"})
    for args in [["replay", ".", "--junit", "r.xml", "--rules"], ["coverage", ".", "--rules"]]:
        for form in [[], ["--json"]]:
            assert "x<.yaml" in gauntlet(*args, "x<.yaml", *form, cwd=tmp_path).stdout
    assert 'name="rules_file" value="x&#60;.yaml"' in (tmp_path / "r.xml").read_text()
    compared = report("diff", "hardened", "x<.yaml", ".", cwd=tmp_path)
    assert [compared[side]["rules_file"] for side in ("before", "after")] == [None, "x<.yaml"]
