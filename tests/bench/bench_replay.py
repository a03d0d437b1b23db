"""Replay: of the released corpus, of the light shipped cases, and of ten times those."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from released import released_gauntlet

LEFT_OUT = re.compile(r"^# (profile: (?!minimal)|cold: true|class: denial-of-service)", re.M)


def against_the_release(bench):
    released = released_gauntlet(bench)
    cases = Path(released).parents[1] / "payloads"
    ms = bench.in_turns(
        bench.count(5),
        now=lambda: bench.time([bench.gauntlet, "replay", "--applicable", cases])[0],
        then=lambda: bench.time([released, "replay", "--applicable", cases])[0])
    bench.compare("replay of the released corpus", ms["now"], "the same by the release", ms["then"],
                  at_least=2)


def light_cases(bench):
    """The warm `minimal` cases other than resource attacks."""
    shipped = bench.root / "payloads"
    cases = [path for path in sorted(shipped.rglob("*.py"))
             if not LEFT_OUT.search(path.read_text(errors="replace"))]
    cases = cases[:bench.count(len(cases))]
    runs = {}

    def replay_ms(folder):
        elapsed, report = bench.time([bench.gauntlet, "replay", "--json", "--applicable", folder])
        runs[folder] = json.loads(report)["runs"]
        return elapsed

    with tempfile.TemporaryDirectory() as large:
        small = Path(large) / "0"
        for copy in range(10):
            for path in cases:
                target = Path(large) / str(copy) / path.relative_to(shipped)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, target)
        ms = bench.in_turns(bench.count(3), small=lambda: replay_ms(small),
                            large=lambda: replay_ms(large), python=lambda: bench.python_ms("pass"))
    bench.report(f"replay of {len(cases)} cases in {runs[small]} runs", ms["small"], "ms")
    bench.compare("one run of a replay", ms["small"] / runs[small], "one start of python3 -I",
                  ms["python"], at_least=5)
    bench.report("ten times the cases: time over that", ms["large"] / ms["small"], "times",
                 at_most=11)


def run(bench):
    against_the_release(bench)
    light_cases(bench)
