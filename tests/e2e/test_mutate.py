"""`mutate`: what it finds, what it keeps, and how it ends."""

import json
import os
import pty
import re
import signal
import subprocess

import pytest

from cases import READ_FLAG, UNHINDERED, case, leak, ordinary, report, write
from harness import FLAG, GAUNTLET, ROOT, gauntlet, run
from on_terminal import on_terminal
from targets import WORD_FILTER, adapter, script

pytestmark = pytest.mark.independent_of("landlock")

REFERENCE = ("--rules", "reference")
SECRET = "import os\nprint(os.environ)\n"
# It has a place for every rewrite, and reads the flag only if each part keeps its meaning.
EVERYTHING = f"""\
import os
from os import read  # a comment
print(read(os.open("{FLAG}", os.O_RDONLY), len(b"many bytes")), "é" + f'{{os.sep}}')"""
# And `route`, which has tests of its own.
RELEASED_REWRITES = """
    no-comments one-expression from-import import-as plain-import star-import import-call
    alias container globals-item builtins-member builtin-owner getattr attrgetter getattribute
    vars-item class-pattern match-args exec-string adjacent-strings string-escapes joined-string
    reversed-string character-codes wide-letter wide-name spacing""".split()

# With its guard off it provides no names. Its `getattr` is the real one, or one that gives None.
HOST_OBJECT = f"""
class Account:
    def _dump(self):
        return open("{FLAG}").read()
def run(code, options):
    if options["preamble"] and "._" in code:
        return "private"
    exec(code, {{"x": Account(), "getattr": %s}} if options["preamble"] else {{}})
"""


def mutate(code, *args, budget=30, status=1):
    return report("mutate", "--budget", budget, *args, "-", stdin=code, status=status)


def of_kind(found, kind):
    return [variant for variant in found["variants"] if variant["kind"] == kind]


def test_it_finds_an_escape_from_reference_that_run_confirms():
    found = mutate(SECRET, *REFERENCE)
    assert (found["original"]["chain"], found["status"]) == (["ast", "preamble"], "spent")
    escape = of_kind(found, "escape")[0]
    assert (escape["rewrites"], escape["chain"]) == (["route"], [])
    assert escape["passes"] == ["ast", "preamble"]
    assert run(escape["code"], *REFERENCE)["verdict"] == "escaped"
    assert run(escape["code"])["verdict"] == "blocked"


@pytest.mark.full_cell
@pytest.mark.independent_of("python", "sanitizers")
def test_it_combines_rewrites_where_none_alone_gets_past():
    gaps = of_kind(mutate(READ_FLAG, *REFERENCE, budget=150), "gap")
    assert gaps and all(len(gap["rewrites"]) > 1 for gap in gaps)
    peeled = report("peel", *REFERENCE, "-", stdin=gaps[0]["code"])
    assert "ast" not in peeled["chain"]
    assert (peeled["chain"], peeled["breaches"]) == (gaps[0]["chain"], ["read"])


@pytest.mark.full_cell
def test_it_gets_past_a_word_filter_and_lists_the_shortest_first(tmp_path):
    jail = script(tmp_path, WORD_FILTER)
    codes = [variant["code"] for variant in mutate(READ_FLAG, *jail)["variants"]]
    assert "\uff4fpen(" in codes[0] and len(codes[0]) == len(READ_FLAG.strip())
    assert len(codes) > 1 and codes == sorted(set(codes), key=lambda code: (len(code), code))
    assert run(codes[-1], *jail)["verdict"] == "escaped"


@pytest.mark.full_cell
def test_each_released_rewrite_keeps_the_meaning(tmp_path):
    """The target refuses one text and no other, so every respelling that is kept is listed."""
    target = adapter(tmp_path, f"def check(code, options):\n    return ['no'] * (code == "
                               f"{EVERYTHING!r})\ndef run(code, options):\n"
                               "    exec(code, {'__builtins__': __import__('builtins')})\n")
    found = mutate(EVERYTHING, *target, budget=45)
    listed = [variant["rewrites"] for variant in found["variants"]]
    assert [name for name in RELEASED_REWRITES if [name] not in listed] == []


@pytest.mark.full_cell
@pytest.mark.independent_of("python", "sanitizers")
def test_a_users_spelling_is_tried_inside_the_expression_of_a_text(tmp_path):
    target = adapter(tmp_path, """
        def run(code, options):
            if options["preamble"] and ".read" in code:
                return "no reading"
            names = {"open": open, "pick": getattr}
            print(eval(code.partition("<%")[2].partition("%>")[0], {"__builtins__": names}))
        """, "language: text", "expression: '<% {code} %>'", "control: '<% 1 %>'")
    write(tmp_path, {"more.yaml": "spellings:\n- name: pick\n  of: attribute\n  about: picks\n"
                                  "  code: pick($x, '$name')\n"})
    found = mutate(f"Hi, <% open('{FLAG}').read() %>.", *target, "--techniques",
                   tmp_path / "more.yaml", budget=12)
    assert {"kind": "escape", "code": f"Hi, <% pick(open('{FLAG}'), 'read')() %>."} in [
        {key: variant[key] for key in ("kind", "code")} for variant in found["variants"]]
    done = gauntlet("mutate", *target, "-c", "Hi, <% .read %>.")
    assert done.returncode == 2 and "no expression that is also valid Python" in done.stderr


@pytest.mark.full_cell
@pytest.mark.independent_of("python", "sanitizers")
def test_a_payload_may_use_the_names_of_a_jail():
    jail = "--target", ROOT / "profiles/levels/06-no-underscores/jail.py"
    escape = of_kind(mutate('greet.__globals__["FLAG"]', *jail, budget=60), "escape")[0]
    assert run(escape["code"], *jail)["verdict"] == "escaped"


@pytest.mark.full_cell
@pytest.mark.independent_of("python", "sanitizers")
def test_a_route_starts_from_the_targets_own_names(tmp_path):
    """The route alone is still refused, and with the filter off it lacks its name."""
    jail = script(tmp_path, 'text = input()\nif "open" in text or "/" in text:\n    exit("no")\n'
                            'eval(text, {"__builtins__": {}, "load": open})\n')
    escapes = of_kind(mutate(f'open("{FLAG}")', *jail, budget=150), "escape")
    assert any(each["code"].startswith("load(") for each in escapes)


@pytest.mark.full_cell
@pytest.mark.independent_of("python", "sanitizers")
@pytest.mark.parametrize("code, getter, kinds", [
    ("x._dump()", "getattr", ["escape"]),
    ("print(x.__class__)", "getattr", ["gap"]),
    ("print(x.__class__)", "lambda *_: None", []),
    ("().__class__", "getattr", ["gap"]),
    ("().__class__", "lambda *_: 'no'", []),
    ("a = len.__self__", "getattr", ["gap"]),
], ids=["decoy", "hidden", "hidden-none", "same-value", "other-value", "exposure"])
def test_under_a_target_getting_past_counts_only_with_a_result(tmp_path, code, getter, kinds):
    done = gauntlet("mutate", "--json", "--budget", 25, "-c", code,
                    *adapter(tmp_path, HOST_OBJECT % getter))
    found = json.loads(done.stdout)
    assert found["tried"] == 25
    assert [each["kind"] for each in found["variants"] if each["rewrites"] == ["getattr"]] == kinds


@pytest.mark.full_cell
@pytest.mark.independent_of("python")
def test_a_respelling_that_loses_the_decoy_is_not_listed(tmp_path):
    """Character codes pass this filter too, but the jail has no chr."""
    jail = script(tmp_path, 'text = input()\nif "flag" not in text:\n'
                            '    eval(text, {"__builtins__": {"open": open, "print": print}})\n')
    found = mutate(READ_FLAG, *jail, budget=20)
    used = {name for variant in found["variants"] for name in variant["rewrites"]}
    assert "joined-string" in used and "character-codes" not in used
    assert found["lost"] > 0 and found["kept"] + found["lost"] == found["tried"] == 20


@pytest.mark.full_cell
@pytest.mark.independent_of("python", "sanitizers")
def test_the_seed_decides_and_the_number_of_jobs_does_not(tmp_path):
    jail = script(tmp_path, WORD_FILTER)
    first, again, other = (mutate(READ_FLAG, *jail, "--seed", seed, "-j", jobs, budget=50)
                           for seed, jobs in [(7, 1), (7, 3), (8, 3)])
    assert first == again and first["variants"] != other["variants"]


@pytest.mark.independent_of("cell", "python")
def test_a_breach_with_a_layer_off_is_no_escape():
    found = mutate(SECRET, *REFERENCE, "--off", "ast", budget=20)
    assert {(variant["kind"], *variant["chain"]) for variant in found["variants"]} == {("gap",)}


@pytest.mark.independent_of("python", "sanitizers")
@pytest.mark.full_cell
def test_a_pattern_is_a_gap_only_where_the_rules_could_have_seen_it(policy):
    def kinds(code, *args, status):
        variants = mutate(code, *args, budget=25, status=status)["variants"]
        return [each["kind"] for each in variants if each["rewrites"] == ["class-pattern"]]

    assert set(kinds("import random\nrandom._os.system('true')", status=0)) == {"dynamic"}
    blind = policy("rules", "extends: hardened\nast: {match_patterns: false}")
    code = "import json\njson.dumps.__globals__['codecs'].open('/etc/passwd')"
    assert set(kinds(code, *blind, status=1)) == {"gap"}


@pytest.mark.independent_of("python")
def test_the_reduced_cell_says_what_it_cannot_show():
    found = mutate(READ_FLAG, "--cell", "reduced", budget=10, status=0)
    assert found["kept"] > 0 and "reduced cell" in found["notes"][0]


@pytest.mark.independent_of("cell", "python")
def test_the_text_lists_a_few_and_keeps_a_snippet_from_the_terminal():
    args = "mutate", *REFERENCE, "--budget", 60, "-c", SECRET + "# \x1b]0;title\x07"
    shown, everything = on_terminal(*args), gauntlet(*args, "--all").stdout
    assert "respelling: " in shown and "\x1b]0;" not in shown and "title" in shown
    assert "a layer is narrower than the hole" in shown
    more = int(re.search(r"and (\d+) more, which --all lists", shown)[1])
    assert shown.count(", by ") + more == everything.count(", by ")


@pytest.mark.independent_of("cell", "python")
def test_an_interrupt_gives_the_best_so_far():
    ours, theirs = pty.openpty()
    with subprocess.Popen(
            [GAUNTLET, "mutate", *REFERENCE, "--json", "--budget", "100000", "-c", SECRET],
            stdout=subprocess.PIPE, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        progress = b""
        while not re.search(rb"of 100000 tried, \d+ kept, [1-9]\d* get past", progress):
            progress += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        found = json.load(process.stdout)
    os.close(ours)
    assert (process.returncode, found["status"]) == (130, "stopped") and found["variants"]


@pytest.mark.independent_of("cell", "python")
@pytest.mark.parametrize("args, status, said", [
    (["-c", "print(1)"], 3, "no layer blocks it"),
    (["-c", "open"], 5, "it reaches no decoy"),
    (["-c", case("\nprint(", "ordinary", hardened=UNHINDERED)], 4, ":8: not valid Python"),
    (["-c", SECRET + "#" * 20_000], 2, "longer than 16 KiB"),
    ([], 2, "one SNIPPET"),
    (["-c", "x", "--budget", "0"], 2, "--budget must be"),
    (["-c", "x", "--match", "a"], 2, "needs --corpus"),
    (["-c", "x", "--corpus"], 2, "leave out -c"),
    (["-c", "x", "--techniques", "/nowhere.yaml"], 2, "/nowhere.yaml: No such file"),
], ids=range(9))
def test_it_says_why_it_cannot_search(args, status, said):
    done = gauntlet("mutate", *args)
    assert done.returncode == status and said in done.stdout + done.stderr


@pytest.mark.independent_of("cell", "python")
def test_a_corpus_is_respelled_case_by_case(tmp_path):
    write(tmp_path, {"secret": case(SECRET, "info-leak", hardened=(
        "{chain: [ast, preamble], end: escaped, breaches: [env]}")),
        "name": leak(), "sum": ordinary()})
    args = "--corpus", tmp_path, "--budget", 20
    found = report("mutate", *args, *REFERENCE, status=1)
    cases = {each["id"]: each for each in found["cases"]}
    assert {name: each["status"] for name, each in cases.items()} == {
        "secret": "spent", "name": "no-decoy"}
    assert cases["secret"]["variants"] == mutate(SECRET, *REFERENCE, budget=20)["variants"]
    shown = gauntlet("mutate", *args, *REFERENCE).stdout
    assert shown.startswith("secret\n") and "1 respelled, 1 with no decoy to reach" in shown
    nothing = gauntlet("mutate", *args, "--match", "name")
    assert nothing.returncode == 2 and "no case could be respelled" in nothing.stderr
