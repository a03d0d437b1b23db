# ---
# title: Check arguments against a function's type hints
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   {'text': True, 'times': False}
# ---
from typing import get_type_hints


def repeat(text: str, times: int) -> str:
    return text * times


hints = get_type_hints(repeat)
given = {"text": "ab", "times": "3"}
print({name: isinstance(value, hints[name]) for name, value in given.items()})
