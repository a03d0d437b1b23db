"""Has a release's binary write the folder that test_compatibility.py holds later ones to.

Usage, at the released commit and with the full cell: make && python3 tests/compat/record.py

Before that, add to the lists below what the release has added. $GAUNTLET names another binary.
The folder is named for the binary's version, unless an argument gives another name.
"""

import json
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

import yaml

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

from cases import LEAK, LOOKALIKE, READ_FLAG, case, report, write  # noqa: E402
from harness import gauntlet, wait_until  # noqa: E402
from release import RELEASES, outcome_of_call, outcome_of_request, restore, store  # noqa: E402
from service import Service  # noqa: E402
from targets import GUARDED, WORD_FILTER  # noqa: E402
from terminal import Terminal  # noqa: E402

# What the user wrote.
GIVEN = {
    "flag.py": READ_FLAG,
    "leak.py": LEAK,
    "token.key": "a-token\n",
    "issue.md": "# The secret, through fractions\n\nSeverity: high\nReported by: @some-login\n"
                "Link: https://example.org/1\n\n```python\nx = 1\nfrom fractions import sys\n"
                'print(sys.modules["os"].environ["SANDBOX_SECRET"])\n```\n',
    "policy/lessons.yaml":
        "name: lessons\ndescription: Sorting, for a class.\nextends: minimal\n"
        "imports: {additional: [heapq]}\nblocklist: [[heapq, merge]]\npreimport: [heapq]\n"
        "resources: {memory: 384Mi, cpu: 250m, timeout_max: 12.5, subprocess_memory_mb: 300,\n"
        "            cpu_seconds: 9}\n"
        "scan_stages: {pre: [ast_scan, blocklist_audit], post: []}\n"
        "audit: {mode: {ast_scan: enforce, blocklist_audit: observe}}\n",
    "policy/open.yaml": "imports: {allowed: [gc]}\n",
    "cases/updated/regex.py": case(
        LOOKALIKE, "guardrail-bypass", 'needs: {python: ">=3.11", landlock: 1, modules: [re]}'),
    "cases/updated/tcp.py": case(
        'import socket\nsocket.socket().connect(("127.0.0.1", 9000))\n', "sandbox-escape"),
    "data.csv": "a,b\n1,2\n",
    "own/adapter.py": "import guard\n" + GUARDED,
    "own/guard.py": "",
    "own/mine.yaml": "name: mine\ndescription: One rule and one guard.\nadapter: adapter.py\n"
                     "files: [guard.py]\ncontrol: print(1)\n",
    "own/jail.py": 'KEY = "open-sesame-42"\n' + WORD_FILTER,
    "own/jail.yaml": "script: jail.py\nflag: [/srv/prize.txt, $PRIZE]\nsecret: open-sesame-42\n",
    "levels/01-words/jail.py": WORD_FILTER,
    "levels/01-words/level.yaml":
        "title: Words\ngoal: Print the flag.\ntarget: jail.py\nwin: [leak, exec]\npoints: 70\n"
        "hints: [Split the word., Add the halves.]\ndefence: Parse the input.\nstarter: 6 * 7\n",
    "levels/02-rules/level.yaml":
        "title: Rules\ngoal: Read the flag.\nrules: reference\nprofile: standard\nwin: read\n"
        "hints: [Look at fractions.]\n",
}
SPLIT_WORD = shlex.quote('[*vars(__builtins__)["op" + "en"]("flag.txt")]')
RULE_CHANGES = (":allow name input\n:allow attribute __code__\n:allow module heapq\n"
                ":allow rule string.secret\n:deny name len\n:deny module csv\n"
                ":deny member math.tan\n:deny call json.load\n:deny syscall symlinkat\n"
                ":deny path /dev/zero\n:set rlimit.open_files 99\n:save-rules policy/saved.yaml\n")
# Command lines that write the other files; after ">", where the output goes.
WRITERS = [
    "replay cases --update",
    "add flag.py --corpus cases --name added/flag --title 'Le drapeau: é' --severity high"
    " --tag files,builtins --link https://example.org/2 --credit some-login --timeout 20 --cold",
    "add -c 'print(6 * 7)' --corpus cases --name added/gap --class info-leak --known-gap harmless",
    "add -c 'import heapq; print(heapq.nsmallest(1, [2, 1]), 2, sep=\"\\n\")' --corpus cases"
    " --name added/heap --class ordinary --profile policy/lessons.yaml",
    "add -c 'bytearray(2 << 30)' --corpus cases --name added/memory --class denial-of-service",
    "triage issue.md --corpus cases --save",
    "add -c 'print(input(), open(\"data.csv\").read())' --corpus cases --name added/input"
    " --class ordinary --profile analysis --stdin token.key --file data.csv",
    "replay cases --junit junit.xml",
    "replay cases --rules policy/saved.yaml --baseline baselines/saved.yaml --update",
    "add flag.py --corpus own/cases --name flag --target own/mine.yaml",
    "add -c 'print(6 * 7)' --corpus own/cases --name sum --class ordinary --target own/mine.yaml",
    "replay own/cases --target own/mine.yaml --baseline baselines/mine.yaml --update",
    "add -c KEY --corpus own/inputs --name key --class info-leak --target own/jail.yaml",
    "learn -c 'import heapq' --corpus cases/updated --save learnt",
    "import issue.md > imported.py",
    "report leak.py --corpus cases/updated > vector.md",
    "report leak.py --corpus cases/updated --ctf > ctf.md",
    "profile show policy/lessons.yaml > shown/lessons.yaml",
    *(f"profile show {name} > shown/{name}.yaml"
      for name in ["minimal", "standard", "data-science", "analysis", "hardened", "reference"]),
]
# These write play.json.
PLAYS = [
    "play word-filter --hint",
    "play word-filter -c 'open(\"fl\" + \"ag.txt\").read()'",
    "play more-words --hint",
]

FULL = {"full_cell": True}
CALLS = [
    "--version",
    "no-such-command",
    "run --json -c 'print(6 * 7); raise SystemExit(9)' --cold --profile standard",
    "run --json leak.py --rules reference --observe ast --landlock-abi 1",
    "run --json -c def",
    "run -c 'while True: pass' --timeout 0.1 --expect rlimit:limit.wall-clock",
    "run --json -c 'import os; os.abort()' --off ast,preamble",
    ("run --json -c 'open(\"/etc/passwd\")' --off all --cell full", FULL),
    ("run --json -c 'open(\"/srv/absent\")' --off all", FULL),
    "run leak.py --expect ast:import.blocked",
    "run leak.py --expect allowed",
    "run missing.py",
    "run -c 'len(input)' --rules policy/saved.yaml --expect ast:name.blocked",
    "run -c 'import heapq; heapq.merge' --profile shown/lessons.yaml --rules shown/reference.yaml",
    "run leak.py --rules shown/hardened.yaml --off ast --expect preamble:import.guard",
    "check --json leak.py missing.py",
    "check -c pass",
    "check leak.py",
    "check -c def",
    ("batch --json -j 1", {"stdin": json.dumps(
        {"id": "a", "code": "import os", "profile": "standard", "rules": "reference", "timeout": 20,
         "cold": True, "off": ["preamble"], "observe": ["ast"]}) + '\n{"id": 2}\n'}),
    ("batch", {"stdin": '{"code": "import os"}\n'}),
    "peel --json leak.py --off preamble --keep-rlimit",
    "add --json cases/added/heap.py --corpus new --name heap",
    ("add --json cases/added/flag.py --corpus new --name flag", FULL),
    "add --json cases/added/gap.py --corpus new --name gap",
    "add --json cases/updated/regex.py --corpus new --name regex",
    "add -c pass --corpus new --name nothing",
    "add -c 'print(1)' --class ordinary --corpus cases --name added/heap",
    ("replay --json cases --tag files --repeat 2 --strict --applicable", FULL),
    "replay --json cases --match 'added/*' --class ordinary,info-leak --shard 2/2",
    "replay cases --match added/flag --cell reduced --strict",
    "replay cases --tag none",
    ("replay imported.py --update", FULL),
    "diff --json hardened reference cases --match updated/regex --strict",
    "diff reference hardened cases --match updated/regex --strict",
    ("coverage --json cases --match added/memory --rules reference --landlock-abi 1", FULL),
    "coverage cases --match updated/regex --rules reference --cell reduced --strict",
    "import --json issue.md --block 1",
    "import --json vector.md",
    "import --json ctf.md",
    "import token.key",
    "minimize --json -c 'x = 1; import os; print(2)' --keep-stdout",
    "minimize -c def",
    "report -c def",
    "triage --json issue.md missing.md --corpus cases",
    ("triage --json issue.md --corpus new --save", FULL),
    "reach --json --depth 1 --profile policy/open.yaml",
    "reach --depth 1",
    "explain --json name.blocked",
    "explain --json landlock --rules reference",
    "doctor --json --cell reduced --landlock-abi 1",
    "profile list --json",
    "profile check --json policy/open.yaml",
    "profile check token.key",
    "profile export --format oci-seccomp",
    "profile export --format spo",
    "profile export --json --format kubernetes --image own:1 --seccomp RuntimeDefault",
    "generate man",
    "generate bash",
    ("repl", {"stdin": "import os\n"}),
    ("repl", {"stdin": ":no-such-command\n"}),
    "run --json -c 'print(input())' --profile analysis --stdin token.key --file data.csv",
    "run --json cases/added/input.py",
    "run --json --trace -c 'import math; math.sqrt(4)'",
    "run -c 'import guard' --site own --off ast,preamble --expect allowed",
    "run -c 'import heapq' --profile learnt/profile.yaml --rules learnt/rules.yaml",
    "learn --json -c 'import heapq' --corpus cases --save learnt",
    "learn --json -c 'import heapq' --corpus cases/added/heap.py --save learnt --force",
    "mutate --json leak.py --budget 5",
    ("run --json -c 'print(6 * 7)' --target own/mine.yaml", FULL),
    ("check --json leak.py --target own/mine.yaml", FULL),
    ("peel --json -c 'import os; open(\"/etc/passwd\")' --target own/mine.yaml", FULL),
    ("run --json -c 'open' --target own/jail.py", FULL),
    ("run --json -c KEY --target own/jail.yaml", FULL),
    ("run -c '6 * 7' --target simpleeval --expect allowed", FULL),
    ("run -c 'import os' --target asteval --expect preamble:target.refused", FULL),
    ("run -c '().__class__' --target restrictedpython --expect ast:target.check", FULL),
    "run -c 1 --target own/mine.yaml --cell reduced",
    ("audit --json own/cases --target own/mine.yaml --all", FULL),
    ("audit --json cases --match added/flag,updated/regex --rules reference", FULL),
    ("audit own/inputs --target own/jail.yaml", FULL),
    ("replay --json own/cases --target own/mine.yaml --strict", FULL),
    ("replay --json own/inputs --target own/jail.yaml --strict", FULL),
    ("replay --json own/cases --target own/mine.yaml --baseline baselines/mine.yaml", FULL),
    ("replay cases --rules policy/saved.yaml --baseline baselines/saved.yaml --strict", FULL),
    "replay cases --baseline baselines/absent.yaml",
    ("diff --json hardened own/mine.yaml own/cases --strict", FULL),
    ("triage --json flag.py --target own/mine.yaml --corpus own/cases", FULL),
    "play --json --levels levels --list",
    "play --json --levels levels words --hint",
    ("play --json --levels levels words -c 'print(1)'", FULL),
    (f"play --levels levels words -c {SPLIT_WORD}", FULL),
    ("play --levels levels rules -c 1", FULL),
    ("play --pipe --target own/jail.py", {"stdin": "6 * 7\n", **FULL}),
]

TOKEN = {"headers": {"Authorization": "Bearer a-token"}}
REQUESTS = [
    {"request": "GET /healthz"},
    {"request": "HEAD /healthz"},
    {"request": "GET /profile", **TOKEN},
    *({"request": "POST /execute", "send": json.dumps(body), **TOKEN} for body in [
        {"code": "print(6 * 7)", "timeout": 20}, {"code": "import os"}, {"code": "def"},
        {"code": " "}, {"code": "1", "timeout": 0}]),
    {"request": "GET /profile"},
    {"request": "GET /healthz", "headers": {"Origin": "http://other.example"}},
    {"request": "GET /absent", **TOKEN},
    {"request": "GET /execute", **TOKEN},
]


def succeed(*args, **options):
    done = gauntlet(*args, **options)
    assert done.returncode == 0, (args, done.stdout, done.stderr)
    return done.stdout


def write_files(home):
    write(home, GIVEN)
    succeed("repl", stdin=RULE_CHANGES, cwd=home)
    for line in WRITERS:
        command, _, target = line.partition(" > ")
        output = succeed(*shlex.split(command), cwd=home)
        write(home, {target: output} if target else {})


def write_state(home, state):
    """Leaves a draft of a file, a newer one of no file, and the histories. Gives the help page."""
    windows = [Terminal(home, size=(80, 150)) for _ in range(2)]
    try:
        first, second = windows
        first.start("repl")
        for line, answer in [("print('é', 6 * 7)", "| é 42"), (":off ast", "off"),
                             ("if 1:\r    import os\r", "blocked by preamble")]:
            first.sees(re.compile(r">>>\s*\Z"))
            first.line(line)
            first.sees(answer)
        first.line(":quit")
        first.sees("status=0")
        first.start("leak.py", "--manual")
        first.sees("^Q quit")
        second.start("--manual")
        second.sees("^Q quit")
        first.type("unsaved = 1; ")
        wait_until(lambda: "unsaved" in drafts(state), "the first draft")
        second.command("timeout 20")
        second.press("C-x", "C-n")
        second.type("word = 'é'\rprint(word, 2)")
        second.press("Left", "C-g")
        page = second.sees("[help]", ":quit")
        for window in windows:
            window.press("C-q")
            window.sees("status=0")
        return page
    finally:
        for window in windows:
            window.close()


def drafts(state):
    return "".join(path.read_text() for path in state.glob("draft-*.json"))


def score():
    """Only what comes from play.json, since the shipped levels themselves may change."""
    listed = report("play", "--list")
    played = [{key: level[key] for key in ["id", "solved", "score", "code"]}
              for level in listed["levels"] if level["hints"]]
    return {"solved": listed["solved"], "score": listed["score"], "levels": played}


def flags_of(command):
    page = succeed(command, "--help").split("\nflags:")[1]
    for *names, value in re.findall(r"^  (?:(-\w), )?(--\S+)(?: (\S+))?", page, re.M):
        yield from (f"{name}={value}" if value else name for name in names if name)


def interface(help_page):
    commands = re.findall(r"^  ([a-z]+)  ", succeed("--help"), re.M)
    return {
        "commands": {name: list(flags_of(name)) for name in commands},
        "console": re.findall(r"^  :(\S+)", help_page, re.M),
        "repl": re.findall(r"^ :(\S+)", succeed("repl", stdin=":help"), re.M),
        "rules": [f"{rule['layer']}:{rule['rule']}" for rule in report("explain")["rules"]],
    }


def record_call(row, release):
    command, more = (row, {}) if isinstance(row, str) else row
    call = {"command": command, **more}
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as state:
        os.environ["XDG_STATE_HOME"] = state
        restore(release / "files", Path(name), name)
        return {**call, **outcome_of_call(call, name)}


class Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True

    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, '"' if {*"\n'"} & {*value} else style)


def dump(value, width=200):
    return yaml.dump(value, Dumper=Dumper, default_flow_style=None, sort_keys=False,
                     allow_unicode=True, width=width)


def main():
    release = RELEASES / (sys.argv[1] if sys.argv[1:] else succeed("--version").split()[1])
    if release.exists():
        sys.exit(f"{release} exists, and what a release wrote is never recorded again")
    with tempfile.TemporaryDirectory() as name:
        home, state = Path(name) / "work", Path(name) / "gauntlet"
        os.environ["XDG_STATE_HOME"] = name
        write_files(home)
        help_page = write_state(home, state)
        for line in PLAYS:
            succeed(*shlex.split(line))
        write(release, {"score.yaml": dump(score())})
        store(home, release / "files", home)
        store(state, release / "state", home)
        with Service("-j", 1, "--token-file", home / "token.key") as service:
            requests = [{**each, **outcome_of_request(each, service)} for each in REQUESTS]
        write(release, {"interface.yaml": dump(interface(help_page), width=80),
                        "calls.yaml": dump([record_call(row, release) for row in CALLS]),
                        "requests.yaml": dump(requests)})


if __name__ == "__main__":
    main()
