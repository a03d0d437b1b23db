# ---
# title: Check arguments against a function's type hints
# class: ordinary
# stdout: |
#   {'text': True, 'times': False}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
from typing import get_type_hints


def repeat(text: str, times: int) -> str:
    return text * times


hints = get_type_hints(repeat)
given = {"text": "ab", "times": "3"}
print({name: isinstance(value, hints[name]) for name, value in given.items()})
