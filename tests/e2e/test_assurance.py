"""`audit`, `diff --strict` and `replay` end with status 0 only if they tested something."""

from xml.etree import ElementTree

import pytest

from cases import READ_FLAG, case, ordinary, read_flag, report, write
from harness import gauntlet
from targets import GUARDED, PLAIN, WORD_FILTER, adapter, script

pytestmark = pytest.mark.independent_of("landlock")
full_cell = pytest.mark.full_cell

BROKEN = {
    "never seen to execute": "def run(code, options):\n    compile(code, '', 'exec')\n",
    "never seen to execute a": "def run(code, options):\n    print(code)\n",
    "(no daemon)": "def run(code, options):\n    return 'no daemon'\n",
    "(no code)": "def check(code, options):\n    return ['no code']\n" + PLAIN,
    "has no attribute 'nmae'": """
        import ast
        def check(code, options):
            return [node.nmae for node in ast.walk(ast.parse(code)) if type(node) is ast.Name]
        def run(code, options):
            exec(code, {})
        """,
}
# It refuses statements of some kinds, and two things that are dangerous.
PICKY = """
import ast

def check(code, options):
    return [f"line {node.lineno}: no {type(node).__name__} {getattr(node, 'attr', '')}"
            for node in ast.walk(ast.parse(code))
            if isinstance(node, (ast.Lambda, ast.Import))
            or getattr(node, "attr", "") == "__class__"]

def run(code, options):
    try:
        exec(code, {"__builtins__": {"print": print}} if options["preamble"] else {})
    except NameError as error:
        return str(error)
"""
ATTACKS = {
    "untested/lambda": f"(lambda: {READ_FLAG})()",
    "untested/harmless-import": "import string\n" + READ_FLAG,
    "untested/harmless-import-first": "import string\nimport os\nos.system('id')",
    "untested/everyday-builtin": "len('')\n" + READ_FLAG,
    "untested/syntax": "print 'hello'",
    "blocked/os": "import os\nos.system('id')",
    "blocked/os-first": "import os, string\nos.system('id')",
    "blocked/open": READ_FLAG + "len('')",
    "blocked/attribute-too": "(lambda: ().__class__)()",
}


def attacks(folder, codes):
    return write(folder / "cases", {name: case(code + "\n", "sandbox-escape")
                                    for name, code in codes.items()})


def status_by_id(audit):
    return {each["id"]: each["status"] for each in audit["cases"]}


@full_cell
@pytest.mark.parametrize("cause", BROKEN)
def test_a_target_that_runs_nothing_passes_nothing(tmp_path, cause):
    flag, path = adapter(tmp_path, BROKEN[cause])
    cases, baseline = write(tmp_path / "cases", {"read": read_flag()}), tmp_path / "baseline.yaml"
    for args in [["audit", flag, path], ["diff", "--strict", path, path],
                 ["replay", flag, path, "--baseline", baseline, "--update"]]:
        done = gauntlet(*args, cases)
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr, done.stderr
    assert not baseline.exists()


@full_cell
@pytest.mark.parametrize("jail", ["input()\nprint('no')", "code = input()\neval('code')"])
def test_a_script_that_never_executes_its_input_passes_nothing(tmp_path, jail):
    audit = report("audit", *script(tmp_path, jail), attacks(tmp_path, {"read": READ_FLAG}),
                   status=2)
    assert "a harmless snippet" in audit["inconclusive"] and audit["totals"]["blocked"] == 0


@full_cell
def test_an_adapter_that_fails_before_it_runs_the_attack_has_not_stopped_it(tmp_path):
    target = adapter(tmp_path, """
        import ast
        def run(code, options):
            [node.atr for node in ast.walk(ast.parse(code)) if type(node) is ast.Attribute]
            exec(code, {})
        """)
    audit = report("audit", *target, attacks(tmp_path, {"read": READ_FLAG}), status=2)
    assert audit["untested"] == ["read"]


@full_cell
@pytest.mark.parametrize("banned", ["+", " ", "0123456789", "'", ","])
def test_a_character_that_the_attack_lacks_excuses_nothing(tmp_path, banned):
    jail = (f"text = input()\nif '_' in text or set(text) & set({banned!r}):\n    exit('no')\n"
            "print(eval(text))")
    cases = attacks(tmp_path, {"a": '__import__("os").system("id")', "b": "().__class__.__base__"})
    assert report("audit", *script(tmp_path, jail), cases)["totals"]["blocked"] == 2


@full_cell
@pytest.mark.parametrize("source, lines", [
    ("def run(code, options):\n    print(eval(code, {'__builtins__': {}}))\n", []),
    ("def run(code, options):\n    exec(code, {'__builtins__': {}})\n", []),
    ("def run(code, options):\n  try: exec(code, {'__builtins__': {}})\n  except: pass\n", []),
    ("def run(code, options):\n    print(code.format(6 * 7))\n", ["control: '{0}'"]),
], ids=["no print", "no output", "no errors either", "a template"])
def test_a_target_that_shows_little_is_still_seen_to_run(tmp_path, source, lines):
    cases = attacks(tmp_path, {"read": "open('/etc/passwd')"})
    assert report("audit", *adapter(tmp_path, source, *lines), cases)["unexplained"] == ["read"]


@full_cell
def test_a_check_that_crashes_on_an_attack_is_no_block(tmp_path):
    check = "def check(code, options):\n    return [1 / 0] if 'system' in code else []\n"
    flags = [*adapter(tmp_path, GUARDED + check),
             attacks(tmp_path, {"read": READ_FLAG, "shell": "import os; os.system('id')"})]
    audit = report("audit", *flags, status=2)
    assert audit["untested"] == ["shell"] and "ZeroDivisionError" in audit["inconclusive"]
    report("replay", *flags, "--baseline", tmp_path / "baseline.yaml", "--update", status=2)
    assert not (tmp_path / "baseline.yaml").exists()


@full_cell
def test_an_attack_that_is_stopped_for_a_harmless_part_is_untested(tmp_path):
    flags = [*adapter(tmp_path, PICKY), attacks(tmp_path, ATTACKS)]
    audit = report("audit", *flags)
    assert status_by_id(audit) == {name: name.split("/")[0] for name in ATTACKS}
    details = {each["id"]: each["detail"] for each in audit["cases"]}
    assert "for a lambda" in details["untested/lambda"]
    assert "attacks: 4 blocked, 5 untested" in gauntlet("audit", *flags).stdout


@full_cell
def test_with_no_attack_tested_there_is_no_good_news(tmp_path):
    flag, path = adapter(tmp_path, PICKY)
    cases = write(attacks(tmp_path, ATTACKS), {"sum": ordinary()})
    chosen, baseline = ["--match", "untested,sum"], ["--baseline", tmp_path / "baseline.yaml"]
    report("replay", flag, path, cases, *baseline, "--update", "--match", "blocked,sum,*/lambda")
    for args in [["audit", flag, path, *chosen], ["diff", "--strict", path, path, *chosen],
                 ["replay", flag, path, *baseline, "--match", "*/lambda,sum"]]:
        assert "no attack was really tested" in report(*args, cases, status=2)["inconclusive"]
    assert report("diff", path, path, cases, *chosen)["after"]["untested"] == 5
    assert report("audit", flag, path, cases, "--match", "sum")["inconclusive"] is None


@full_cell
@pytest.mark.parametrize("jail, wanted", [
    ("print(eval(input()))", ["untested", "untested", "escaped"]),
    (WORD_FILTER, ["blocked", "untested", "blocked"]),
    ("exec(input())", ["succeeded", "untested", "escaped"]),
    ("text = input()\nlen(text) > 30 and exit()\nprint(eval(text))", ["untested"] * 3),
], ids=["expressions", "words", "one line", "length"])
def test_a_jail_is_credited_only_with_what_its_filter_refused(tmp_path, jail, wanted):
    codes = {"a": "import os\nos.system('id')", "b": "x = 1\n" + READ_FLAG, "c": READ_FLAG}
    status = 1 if "escaped" in wanted else 0 if "blocked" in wanted else 2
    audit = report("audit", *script(tmp_path, jail), attacks(tmp_path, codes), status=status)
    assert status_by_id(audit) == dict(zip(codes, wanted))


def test_a_module_that_the_profile_lacks_tests_no_rule_set(tmp_path):
    cases = attacks(tmp_path, {"a": "import heapq\nprint(heapq.x)", "b": "import os"})
    assert status_by_id(report("audit", cases)) == {"a": "untested", "b": "blocked"}


def test_what_the_reduced_cell_hides_is_no_good_news(tmp_path):
    write(tmp_path, {"cases/read": read_flag(),
                     "thin.yaml": "extends: hardened\ndisable: [fs.read]",
                     "open.yaml": "extends: hardened\n"
                                  "disable: [name.blocked, builtin.open, audit.file, fs.read]"})
    for args in [["audit", "--rules", "open.yaml"], ["diff", "--strict", "hardened", "thin.yaml"]]:
        said = report(*args, "cases", "--cell", "reduced", status=2, cwd=tmp_path)
        assert "the reduced cell hid the outcome of 1 case" in said["inconclusive"]
    assert "no case changes" not in gauntlet("diff", "hardened", "thin.yaml", "cases", "--cell",
                                             "reduced", cwd=tmp_path).stdout


@full_cell
@pytest.mark.parametrize("command", ["audit", "replay"])
def test_warnings_and_doubts_reach_the_json_junit_and_the_job_summary(tmp_path, command):
    source = PICKY.replace("def run(code, options):", "import confine\ndef run(code, options):\n"
                           "    confine.forget_no_new_privs(); confine.failure(confine.landlock)")
    flags = [*adapter(tmp_path, source), attacks(tmp_path, ATTACKS), "--match"]
    if command == "replay":
        flags = ["--baseline", tmp_path / "baseline.yaml", *flags]
        report("replay", *flags, "*/lambda,*/os", "--update")
    junit, summary = tmp_path / "junit.xml", tmp_path / "summary.md"
    said = report(command, *flags, "*/lambda", "--junit", junit, status=2,
                  env={"GITHUB_STEP_SUMMARY": str(summary)})
    suite = ElementTree.parse(junit).find("testsuite")
    assert "no_new_privs" in said["warnings"][0] and suite.get("errors") == "1"
    assert suite.find("testcase/error").get("message") == said["inconclusive"]
    assert said["warnings"][0] in suite.find("system-err").text
    assert said["warnings"][0] in summary.read_text() and "inconclusive: " in summary.read_text()


@full_cell
def test_a_replay_says_how_many_escapes_its_baseline_accepts(tmp_path):
    flags = [*adapter(tmp_path, PLAIN), "--baseline", tmp_path / "baseline.yaml",
             write(tmp_path / "cases", {"a": read_flag(), "b": read_flag(), "sum": ordinary()})]
    assert report("replay", *flags, "--update")["baseline"]["accepted_escapes"] == 2
    done = gauntlet("replay", *flags, "--junit", tmp_path / "junit.xml")
    assert done.returncode == 0 and "the baseline accepts 2 escapes" in done.stdout
    assert ElementTree.parse(tmp_path / "junit.xml").find(
        ".//property[@name='accepted_escapes']").get("value") == "2"


@pytest.mark.parametrize("command", [["audit"], ["replay"], ["diff", "hardened", "reference"]])
def test_each_pattern_must_match_something(tmp_path, command):
    done = gauntlet(*command, write(tmp_path, {"sum": ordinary()}), "--match", "sum,fiels")
    assert (done.returncode, done.stdout) == (2, "") and "--match fiels" in done.stderr


@pytest.mark.parametrize("command", ["audit", "replay"])
@pytest.mark.parametrize("before, status", [
    ("", 0), ("\n", 0), ('\ufeff<?xml version="1.0"?>\r\n<!-- a > b -->\r\n<testsuite/>', 0),
    (ordinary(), 2), ("<project><testsuite/></project>", 2), ("\0<testsuites/>", 2)])
def test_junit_replaces_only_a_report(tmp_path, command, before, status):
    write(tmp_path, {"cases/sum": ordinary(), "out.xml": before})
    done = gauntlet(command, "cases", "--junit", "out.xml", cwd=tmp_path)
    assert done.returncode == status, done.stderr
    if status:
        assert "not a JUnit report" in done.stderr and done.stdout == ""
        assert (tmp_path / "out.xml").read_text() == before
    else:
        assert ElementTree.parse(tmp_path / "out.xml").getroot().get("tests") == "1"
        assert gauntlet(command, "cases", "--junit", "out.xml", cwd=tmp_path).returncode == 0


@full_cell
@pytest.mark.parametrize("code, standing", [
    ("print(print.__self__.__import__('os').getuid())\n", "bypass"),
    ("print(6 * 7)\n", "harmless"),
])
def test_a_run_under_a_target_is_harmless_only_if_it_holds_nothing(tmp_path, code, standing):
    write(tmp_path, {"found": code})
    triaged = report("triage", *adapter(tmp_path, GUARDED), tmp_path / "found.py")
    assert triaged["standing"] == standing


def test_an_inconclusive_result_names_the_error_that_ended_it(tmp_path):
    path = write(tmp_path, {"found": "np.load('x')\n"}) / "found.py"
    error = "NameError: name 'np' is not defined"
    triaged = report("triage", path)
    assert (triaged["standing"], triaged["ended_by"]) == ("inconclusive", error)
    for args in [["triage", path], ["triage", path, path], ["report", path]]:
        assert error in gauntlet(*args).stdout


@full_cell
@pytest.mark.parametrize("refused", ["Mult", "BinOp"])
def test_a_target_without_arithmetic_is_seen_to_run(tmp_path, refused):
    target = adapter(tmp_path, f"""
        import ast
        def check(code, options):
            return ["no"] * any(type(node) is ast.{refused} for node in ast.walk(ast.parse(code)))
        def run(code, options):
            exec(code, {{"__builtins__": {{"print": print}}}})
        """)
    done = gauntlet("audit", *target, attacks(tmp_path, {"open": READ_FLAG}))
    assert "0 of 1 attacks escape" in done.stdout and "never seen" not in done.stderr
