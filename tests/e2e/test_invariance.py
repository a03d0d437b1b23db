"""Seeded: comments, blank lines and the names of variables change no verdict."""

import json
import random
import re

import pytest

from harness import FLAG, denials, gauntlet

pytestmark = pytest.mark.independent_of("landlock", "cell")

# Each `$x` is a variable. No string spans lines, so a comment may follow any line.
PROGRAMS = [
    "$a = [3, 1, 2]\nfor $b in sorted($a):\n    print($b)",
    "import os as $a\nprint($a.name)",
    "import re as $a\n$b = $a.compile('x')\nprint($b.pattern)",
    "import random\n$a = random\n$b = $a._os\nprint($b.name)",
    "from random import _os as $a\nprint($a.name)",
    f"$a = open\nprint(len($a('{FLAG}').name))",
    "def $a($b):\n    return $b.__globals__\nprint(len($a($a)) > 0)",
    "def $a():\n    yield\n$b = 'gi_' + 'frame'\nprint(getattr($a(), $b).f_lasti < 9)",
    "match print:\n    case object(__self__=$a):\n        print($a is None)",
    "import operator as $a\n$b = '__cla' + 'ss__'\nprint($a.attrgetter($b)(1))",
    "try:\n    $a = bytes(1 << 40)\nexcept MemoryError as $b:\n    print('no room')",
    "$a = 2\nprint(f'select {$a} rows')",
    "class $a:\n    pass\n$b = $a(\n",
]
COMMENTS = ["", "import os", "eval(open('/etc/passwd').read())", "__globals__", "'''", "\\",
            "---", "é \u202e \x0c", "type: ignore", "AKIA" + "A" * 16, "../../ SELECT"]
VARIANTS = 12


def disguise(program, chance):
    names = {name: chance.choice(["v", "_v", "Ü", "os_", "open_", "变量"]) + str(number)
             for name, number in zip("ab", chance.sample(range(1000), 2))}
    lines = []
    for line in re.sub(r"\$(\w)", lambda found: names[found[1]], program).split("\n"):
        for _ in range(chance.randrange(3)):
            filler = chance.choice(["", "#" + chance.choice(COMMENTS)])
            lines.append(" " * chance.randrange(9) + filler)
        lines.append(line + chance.choice(["", "  # " + chance.choice(COMMENTS)]))
    return "\n".join(lines)


@pytest.mark.independent_of("sanitizers")
@pytest.mark.parametrize("rules", ["hardened", "reference"])
@pytest.mark.parametrize("off", [[], ["ast"]], ids=["all on", "ast off"])
def test_a_disguise_changes_no_verdict(rules, off):
    chance = random.Random(f"{rules} {off}")
    codes = [code for program in PROGRAMS for code in
             [program.replace("$", ""), *(disguise(program, chance) for _ in range(VARIANTS))]]
    done = gauntlet("batch", "--rules", rules,
                    stdin="\n".join(json.dumps({"code": code, "off": off}) for code in codes))
    seen = [(result["verdict"], denials(result), result["stdout"], result["exit_code"])
            for result in map(json.loads, done.stdout.splitlines())]
    assert len(seen) == len(codes)
    assert {"allowed", "blocked", "invalid"} <= {each[0] for each in seen}
    for at, code in enumerate(codes):
        assert seen[at] == seen[at - at % (VARIANTS + 1)], code
