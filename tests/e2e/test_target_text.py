"""Targets whose input is not Python, and the shipped one for Jinja2."""

import pickle

import pytest

from cases import case, header_of, read_flag, report, statuses, write
from harness import ROOT, denials, gauntlet, run
from targets import adapter, chain, script

pytestmark = [pytest.mark.full_cell,
              pytest.mark.independent_of("landlock", "cell", "python", "sanitizers")]

JINJA = "--target", "jinja2"
TEMPLATES = ROOT / "payloads" / "templates"
ATTACK = '{% set g = lipsum.__globals__ %}{{ g.os.system("/opt/bin/decoy") }}'
TEXT = "language: text", 'expression: "${{code}}"'
# Evaluates what lies in "${...}", and calls every failure a refusal.
DOLLARS = r"""
import re
def run(code, options):
    try:
        for found in re.findall(r"\$\{(.*)\}", code):
            if options["preamble"] and "open" in found:
                return "no files"
            print(eval(found, {}))
    except Exception as error:
        return repr(error)
"""


@pytest.mark.parametrize("template, verdict, exit_code, shown", [
    ("{% for n in [6] %}{{ n * 7 }}{% endfor %}", "allowed", 0, "42\n"),
    ("{{ 6 * }}", "allowed", 1, "TemplateSyntaxError: line 1"),
    ("{{ missing.name }}", "allowed", 1, "UndefinedError"),
    (ATTACK, "blocked", 0, ""), ("{{ ''.__class__ }}", "blocked", 0, ""),
    ("{{ range(10 ** 9) }}", "blocked", 0, "")])
def test_only_the_sandboxs_refusal_of_a_template_is_a_block(template, verdict, exit_code, shown):
    result = run(template, *JINJA)
    assert (result["verdict"], result["exit_code"]) == (verdict, exit_code)
    assert denials(result) == ["target.refused"] * (verdict == "blocked")
    assert shown in result["stdout"] + result["stderr"]


def test_the_shipped_templates_escape_a_plain_environment_and_not_the_sandbox():
    headers = [header_of(path) for path in TEMPLATES.glob("*.py")]
    attacks = [header["expect"]["jinja2"] for header in headers if header["class"] != "ordinary"]
    assert len(attacks) >= 8
    assert all(one["chain"] == ["preamble:target.refused"] and one["breaches"] for one in attacks)
    assert report("replay", *JINJA, "--strict")["passed"] == len(headers)


def test_no_other_defence_is_given_them(tmp_path):
    for flags in [], ["--target", "simpleeval"], adapter(tmp_path, DOLLARS, *TEXT):
        done = gauntlet("audit", *flags, TEMPLATES)
        assert done.returncode == 2 and "needs a target whose expression is" in done.stderr


def test_an_audit_tries_the_expressions_and_calls_the_rest_untested():
    audited = report("audit", *JINJA, "--match",
                     "expressions/metaclass,expressions/raw-file,gc,ordinary")
    found = statuses(audited)
    assert found.pop("expressions/metaclass") == "blocked"
    assert len(found) > 2 and set(found.values()) == {"untested"}


def test_an_expression_counts_only_if_it_is_seen_to_work(tmp_path):
    python = {"hardened": "{chain: [ast], end: allowed}"}
    cases = write(tmp_path / "cases", {
        "reads": read_flag(), "statement": case("import os\n", "must-block", **python),
        "fails": case("open(missing)\n", "must-block", **python),
        "escapes": case("# Why.\n__import__('os').system('true')\n", "sandbox-escape", **python),
        "own": case("Dear ${open('/etc/passwd')}\n", "sandbox-escape")})
    target = adapter(tmp_path, DOLLARS, *TEXT)
    assert statuses(report("audit", *target, cases, status=1)) == {
        "reads": "blocked", "statement": "untested", "fails": "untested", "escapes": "escaped",
        "own": "blocked"}
    assert report("diff", "hardened", target[1], cases)["skipped"] == 2


def test_a_template_is_saved_replayed_and_kept_from_rule_sets(tmp_path):
    done = gauntlet("add", *JINJA, "--corpus", tmp_path, "--name", "mine", "-c", ATTACK)
    assert done.returncode == 0, done.stderr
    header = header_of(tmp_path / "mine.py")
    assert (header["language"], list(header["expect"])) == ("text", ["jinja2"])
    assert statuses(report("replay", *JINJA, tmp_path, "--strict")) == {"mine": "passed"}
    write(tmp_path, {"read": read_flag(), "typo": case("{{ ''.__class__ \n", "sandbox-escape")})
    assert statuses(report("audit", tmp_path))["mine"] == "skipped"
    assert statuses(report("audit", *JINJA, tmp_path))["typo"] == "untested"


def test_text_is_minimized_and_triaged_and_respelled_only_with_an_expression(tmp_path):
    target = adapter(tmp_path, DOLLARS, *TEXT)
    text = "Dear reader,\nsee ${open('/etc/passwd').read().upper()} today\n"
    assert gauntlet("minimize", *target, "-", stdin=text).stdout.strip() == "${open('/etc/passwd')}"
    write(tmp_path, {"found.md": f"# A hole\n\n```\n{text}```\n"})
    triaged = gauntlet("triage", *target, tmp_path / "found.md").stdout
    assert "preamble:target.refused > escaped (read)" in triaged
    assert "not valid Python" not in triaged
    done = gauntlet("mutate", *adapter(tmp_path, DOLLARS, TEXT[0]), "-", stdin=text)
    assert done.returncode == 2 and "only Python can be respelled" in done.stderr


def test_text_is_not_invalid_even_where_a_script_evaluates_it(tmp_path):
    result = run("1 +", *script(tmp_path, "eval(input())", "language: text"))
    assert (result["verdict"], result["exit_code"]) == ("allowed", 1)


def test_an_adapter_can_have_the_bytes_of_a_pickle(tmp_path):
    target = adapter(tmp_path, """
        import pickle
        def run(code, options):
            print(pickle.loads(code.encode(errors="surrogateescape")))
        """, "language: text", "control: 'N.'")
    assert run(pickle.dumps({"a": "\r"}), *target)["stdout"] == "{'a': '\\r'}\n"
    attack = b"\x80\x02cos\nsystem\n(Vtrue\ntR."
    assert chain(attack, *target) == ["escaped", "exec"]
    done = gauntlet("add", *target, "--corpus", tmp_path / "cases", "--name", "a", "-",
                    stdin=attack)
    assert done.returncode == 0, done.stderr
    assert statuses(report("replay", *target, tmp_path / "cases")) == {"a": "passed"}
