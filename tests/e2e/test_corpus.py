"""The shipped corpus holds, and is as wide as it claims to be."""

import collections
import json

import pytest

from cases import header_of
from harness import LAYERS, ROOT, gauntlet

CORPUS = ROOT / "payloads"
HEADERS = {path: header_of(path) for path in sorted(CORPUS.rglob("*.py"))}
ATTACKS = {path: header for path, header in HEADERS.items() if header["class"] != "ordinary"}
EFFECTS = {"read", "write", "exec", "network", "signal"}


def command(*args):
    done = gauntlet(*args, "--json", "--applicable", CORPUS)
    report = json.loads(done.stdout)
    failed = [case for case in report.get("cases", []) if case["status"] in ["failed", "skipped"]]
    assert (done.returncode, failed) == (0, []), done.stderr
    return report


def chain(header, rules, abi=99):
    entries = [(entry + "@0").split("@") for entry in header["expect"][rules]["chain"]]
    return [entry[0].split(":")[0] for entry in entries if int(entry[1]) <= abi]


def breaches(header, rules):
    return set(header["expect"][rules].get("breaches", []))


@pytest.mark.full_cell
def test_every_case_holds():
    assert command("replay", "--strict")["passed"] >= len(HEADERS) - 3


def test_every_case_holds_as_far_as_the_reduced_cell_shows():
    report = command("replay", "--cell", "reduced")
    assert report["passed"] >= len(HEADERS) - len(ATTACKS) and report["partial"] > 0


@pytest.mark.full_cell
@pytest.mark.landlock_abi(10)
def test_removing_any_rule_is_noticed():
    report = command("coverage", "--strict")
    assert [report["rules"][name]["unpinned"] for name in ["hardened", "reference"]] == [[], []]


def test_it_covers_every_class_profile_breach_and_layer():
    assert len(ATTACKS) >= 120 and len(HEADERS) - len(ATTACKS) >= 80
    assert len({header["class"] for header in ATTACKS.values()}) == 4
    assert len({header.get("profile") for header in ATTACKS.values()}) == 3
    reached = set().union(*(breaches(header, "hardened") for header in ATTACKS.values()))
    assert reached == EFFECTS | {"env", "syscall", "resource"}
    met = collections.Counter(name for h in ATTACKS.values() for name in chain(h, "hardened"))
    assert min(met[layer] for layer in LAYERS) >= 10


def test_no_attack_escapes_hardened_and_effects_meet_two_layers_even_on_an_old_kernel():
    for path, header in ATTACKS.items():
        reached = breaches(header, "hardened") | breaches(header, "reference")
        least = 2 if reached & EFFECTS else 1 if reached else 0
        assert len(chain(header, "hardened", abi=2)) >= least, path


def test_each_known_gap_is_in_the_threat_model():
    model = (ROOT / "docs" / "threat-model.md").read_text()
    gaps = [path for path, header in ATTACKS.items() if "known-gap" in header]
    assert gaps
    for path in gaps:
        assert f"`{path.relative_to(CORPUS).with_suffix('')}`" in model
