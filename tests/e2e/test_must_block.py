"""Cases whose point is a refusal: class must-block, and a guardrail bypass that has been fixed."""

import pytest

from cases import (LEAK, LEAK_CHAIN, LOOKALIKE, NO_IMPORT_RULE, NO_IMPORT_RULES, READ_FLAG,
                   UNHINDERED, case, header_of, report, statuses, write)
from harness import gauntlet

pytestmark = pytest.mark.independent_of("landlock", "python")

REFUSED = case(LEAK, "must-block", hardened=LEAK_CHAIN, reference=LEAK_CHAIN)
BY_AST = "{chain: [ast], end: allowed}"


def add(folder, code, *flags):
    return gauntlet("add", "-c", code, "--class", "must-block", "--corpus", folder, "--name", "new",
                    *flags)


@pytest.mark.parametrize("code, hardened", [
    (LEAK, ["ast:import.blocked", "preamble:import.guard"]), (LOOKALIKE, []),
], ids=["by both rule sets", "by one"])
def test_what_a_layer_refuses_is_kept_and_can_fail(tmp_path, code, hardened):
    assert add(tmp_path, code).returncode == 0
    assert header_of(tmp_path / "new.py")["expect"]["hardened"]["chain"] == hardened
    assert report("replay", tmp_path, "--strict", "--class", "must-block")["passed"] == 1
    assert report("replay", tmp_path, "--off", "ast", status=1)["failed"] == 1


@pytest.mark.parametrize("code, flags, status, message", [
    ("print(1)", [], 1, "must be refused by some layer"),
    ("1 / 0", [], 1, "must be refused by some layer"),
    ("import os; def", [], 1, "not valid Python"),
    (READ_FLAG, ["--cell", "reduced"], 2, "reduced cell"),
])
def test_add_wants_a_refusal_that_it_has_seen_go(tmp_path, code, flags, status, message):
    done = add(tmp_path, code, *flags)
    assert done.returncode == status and message in done.stderr
    assert not list(tmp_path.iterdir())


def test_update_takes_another_chain_but_never_the_loss_of_the_refusal(tmp_path):
    lost = case(LOOKALIKE, "must-block", "known-gap: any", hardened=BY_AST, reference=BY_AST)
    write(tmp_path, {"lost": lost, "moved": case(LEAK, "must-block", hardened=BY_AST)})
    replayed = report("replay", tmp_path, "--update", status=1)
    assert statuses(replayed) == {"lost": "failed", "moved": "passed"}
    assert "under hardened no layer refuses it any more" in replayed["cases"][0]["reason"]
    assert (tmp_path / "lost.py").read_text() == lost


def test_diff_and_coverage_count_it_as_an_attack(tmp_path):
    write(tmp_path, {"os": REFUSED, "one.yaml": NO_IMPORT_RULE, "none.yaml": NO_IMPORT_RULES})
    for rules, kind in [("one.yaml", "loses"), ("none.yaml", "escapes")]:
        changes = report("diff", "hardened", rules, ".", "--strict", status=1, cwd=tmp_path)
        assert [each["kind"] for each in changes["changes"]] == [kind]
    covered = report("coverage", tmp_path, "--rules", "reference")["rules"]["reference"]
    assert covered["total"]["attacks"] == 1
    assert covered["pinned"] == {"import.blocked": "os", "import.guard": "os"}


def test_a_bypass_stays_valid_and_updatable_once_every_rule_set_catches_it(tmp_path):
    write(tmp_path, {"a": case(LEAK, "guardrail-bypass", hardened=LEAK_CHAIN,
                               reference=UNHINDERED)})
    assert report("replay", tmp_path, "--update")["cases"][0]["updated"]
    assert report("replay", tmp_path, "--strict")["passed"] == 1
    assert report("replay", tmp_path, "--off", "ast", status=1)["failed"] == 1
