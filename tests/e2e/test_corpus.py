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
# The slow classes, which are replayed apart. An older Landlock only refuses less, so it cannot stop
# an ordinary program, and it has no part in the limits.
OWN_PARTS = ["ordinary", "denial-of-service"]


def command(*args, paths=(CORPUS,)):
    done = gauntlet(*args, "--json", "--applicable", *paths)
    report = json.loads(done.stdout)
    failed = [case for case in report.get("cases", []) if case["status"] in ["failed", "skipped"]]
    assert (done.returncode, failed) == (0, []), done.stderr
    return report


def chain(header, rules, abi=99):
    entries = [(entry + "@0").split("@") for entry in header["expect"][rules]["chain"]]
    return [entry[0].split(":")[0] for entry in entries if int(entry[1]) <= abi]


def named_rules(header):
    return {(rules, entry) for rules, expected in header["expect"].items()
            for entry in expected["chain"] if ":" in entry}


def breaches(header, rules):
    return set(header["expect"][rules].get("breaches", []))


def part(name, *variants):
    return pytest.param(name, marks=pytest.mark.independent_of(*variants))


def replay(name, *args):
    """The report on one part of the corpus, and the number of cases in that part."""
    classes = [header["class"] for header in HEADERS.values()
               if name == (header["class"] if header["class"] in OWN_PARTS else "the rest")]
    report = command("replay", "--class", ",".join(set(classes)), *args)
    for_another_python = sum("python" in header.get("needs", {}) for header in HEADERS.values()
                             if header["class"] in classes)
    assert for_another_python <= 3
    return report, len(classes) - for_another_python


@pytest.mark.full_cell
@pytest.mark.parametrize("name", [
    part("ordinary", "landlock"), part("denial-of-service", "landlock"), "the rest"])
def test_every_case_holds(name):
    report, count = replay(name, "--strict")
    assert report["passed"] >= count


# The cell is named here, so refusing namespaces adds only the user, as the sanitizers' run does.
@pytest.mark.parametrize("name", [
    part("ordinary", "landlock", "sanitizers"), part("denial-of-service", "landlock", "cell"),
    "the rest"])
def test_every_case_holds_as_far_as_the_reduced_cell_shows(name):
    report, count = replay(name, "--cell", "reduced")
    assert report["passed"] + report["partial"] >= count
    assert (report["partial"] > 0) == (name != "ordinary")


# A fact about the corpus. Other files check that each rule works, and the command itself.
@pytest.mark.independent_of("python", "sanitizers")
@pytest.mark.full_cell
@pytest.mark.landlock_abi(10)
def test_removing_any_rule_is_noticed():
    """Already by one case for each rule that a header names, and a quick case if there is one."""
    def is_quick(header):
        return header.get("profile") != "data-science" and "timeout" not in header

    ranked = sorted(ATTACKS, key=lambda path: is_quick(ATTACKS[path]))
    chosen = {named: path for path in ranked if "needs" not in ATTACKS[path]
              for named in named_rules(ATTACKS[path])}
    report = command("coverage", "--strict", paths=sorted(set(chosen.values())))
    assert [report["rules"][name]["unpinned"] for name in ["hardened", "reference"]] == [[], []]


def test_it_covers_every_class_profile_breach_and_layer():
    assert len(ATTACKS) >= 120 and len(HEADERS) - len(ATTACKS) >= 80
    assert len({header["class"] for header in ATTACKS.values()}) == 4
    assert {header.get("profile") for header in ATTACKS.values()} >= {
        None, "standard", "data-science"}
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
