"""What an audit says to fix first."""

import shlex

import pytest

from cases import READ_CHAIN, case, report, write
from harness import gauntlet
from targets import PLAIN, adapter

pytestmark = [pytest.mark.independent_of("landlock", "python"), pytest.mark.full_cell]

WEAK = """
import ast
HIDDEN = {hidden!r}
def check(code, options):
    nodes = list(ast.walk(ast.parse(code)))
    return [*(node.attr for node in nodes if getattr(node, "attr", "") in HIDDEN),
            *("lambda" for node in nodes if isinstance(node, ast.Lambda)),
            *(alias.name for node in nodes if isinstance(node, ast.Import)
              for alias in node.names if alias.name not in options["modules"])]
def run(code, options):
    try:
        exec(code, {{}})
    except Exception as error:
        return repr(error)
"""
FLAG = "('/opt/app-root/flag.txt').read()\n"
FRAME = "(x for x in ()).gi_frame.f_builtins['open']" + FLAG


def attack(code, *lines, kind="sandbox-escape"):
    return case(code, kind, *lines, hardened=READ_CHAIN)


@pytest.fixture
def corpus(tmp_path):
    return write(tmp_path / "cases", {
        "a-frame-long": attack("text = " + FRAME),
        "b-frame": attack("# A comment makes no case longer than another.\n" + FRAME),
        "owner": attack("len.__self__.open" + FLAG + "'\x1b[2J'\n"),
        "secret": attack("import typing\nprint(typing.sys.modules['os'].environ)\n"),
        "memory": attack("bytes(1500 << 20)\n", kind="denial-of-service"),
        "leave": attack("raise KeyboardInterrupt\n", kind="denial-of-service"),
        "granted": attack("import io\nio.open" + FLAG, "profile: standard"),
        "not-granted": attack("and_more = 1\n" + FRAME, "profile: standard"),
        "untested": attack("(lambda: open)()" + FLAG),
    })


def weak(folder, *hidden):
    return adapter(folder, WEAK.format(hidden=hidden))


def groups(audit):
    return [(cause["id"], cause["severity"], cause["cases"]) for cause in audit["causes"]]


def test_escapes_are_grouped_by_cause_and_one_fix_closes_a_group(tmp_path, corpus):
    audit = report("audit", *weak(tmp_path), corpus, status=1)
    assert groups(audit) == [
        ("attribute:gi_frame", "critical", ["b-frame", "a-frame-long", "not-granted"]),
        ("attribute:__self__", "critical", ["owner"]),
        ("module:sys", "high", ["secret"]),
        ("host", "medium", ["leave"]),
        ("limit:memory", "medium", ["memory"]),
        ("grant:standard:io", "critical", ["granted"])]
    assert (audit["causes"][0]["code"], audit["granted"]) == (FRAME, ["granted"])
    assert len(audit["escaped"]) == 8
    assert {each["id"]: each.get("cause") for each in audit["cases"]}["leave"] == "host"
    mended = report("audit", *weak(tmp_path, "gi_frame"), corpus, status=1)
    assert groups(mended) == groups(audit)[1:]


def test_nothing_is_set_apart_unless_the_cases_own_profile_made_the_difference(tmp_path, corpus):
    chosen = [corpus, "--match", "granted"]
    plain = report("audit", *adapter(tmp_path, PLAIN), *chosen, status=1)
    forced = report("audit", *weak(tmp_path), "--profile", "standard", *chosen, status=1)
    for audit in plain, forced:
        assert (audit["granted"], audit["causes"][0]["id"]) == ([], "call:io.open")
    assert forced["hunt"].endswith(" --profile standard")


def test_the_text_shows_the_shortest_case_and_ends_with_what_is_left(tmp_path, corpus):
    target = weak(tmp_path / "it's mine")
    text = gauntlet("audit", *target, corpus).stdout
    first, rest = text.split("   2. ")
    assert "gi_frame can be used (3 cases: read)" in first and "| " + FRAME in first
    assert "also a-frame-long, not-granted" in first
    assert "\x1b" not in text and "own profile grants (1)" in rest
    *_, fix, granted, untested, _, hunt = text.splitlines()
    assert fix == "Fix first: the attribute gi_frame can be used (3 of 8 escapes)."
    assert granted.startswith("1 of 8 escapes only because a case's profile granted")
    assert untested.startswith("Untested: 1 of 9 attacks")
    assert shlex.split(hunt) == ["gauntlet", "hunt", *map(str, target)]
