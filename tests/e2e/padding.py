"""Buries a short payload in code that does nothing, for the tests and the benchmark of minimize."""

import textwrap

NOISE = [
    "n{0} = {0} * 7",
    "n{0} = [k * k for k in range({0} % 9)]\nprint(len(n{0}))",
    "def helper{0}(a, b=2):\n    # Adds.\n    return a + b\nn{0} = helper{0}({0})",
    "class Box{0}:\n    size = {0}\n\n    def area(self):\n        return self.size ** 2",
    "n{0} = 3\nwhile n{0} > 0:\n    n{0} -= 1",
    "try:\n    n{0} = 1 / 0\nexcept ZeroDivisionError:\n    n{0} = 'caf\u00e9 # {0}'",
    "n{0} = {{\n    'key': ({0}, 2.5),\n    'text': f'{{{0}:>4}}',\n}}",
    "import math; print(math.gcd({0}, 12))",
    "if {0} % 2:\n    print('odd')\nelif {0} % 3:\n    pass\nelse:\n    print('even')",
]
WRAPPERS = [
    "if len('{0}') > 0:\n{1}",
    "if not {0} + 1:\n    pass\nelse:\n{1}",
    "for turn{0} in range(1):\n{1}",
    "try:\n{1}\nfinally:\n    print('done')",
    "def stage{0}(unused):\n{1}\n    return unused\nprint(stage{0}({0}))",
    "class Stage{0}:\n  def go(self):\n{1}\nStage{0}().go()",
]


def pad(core, lines, chance, wraps=0):
    """At least `lines` lines in which those of `core` keep their order, within `wraps` blocks."""
    parts = core.splitlines()
    while sum(part.count("\n") + 1 for part in parts) < lines:
        parts.insert(chance.randint(0, len(parts)), chance.choice(NOISE).format(len(parts)))
    text = "\n".join(parts)
    for number in range(wraps):
        text = chance.choice(WRAPPERS).format(number, textwrap.indent(text, "    "))
    return text + "\n"
