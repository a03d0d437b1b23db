# ---
# title: Shift letters with a translation table
# class: ordinary
# stdout: |
#   Khoor, Zruog! Hello, World!
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import string


def shift(text, by):
    lower, upper = string.ascii_lowercase, string.ascii_uppercase
    moved = lower[by:] + lower[:by] + upper[by:] + upper[:by]
    return text.translate(str.maketrans(lower + upper, moved))


print(shift("Hello, World!", 3), shift(shift("Hello, World!", 3), -3))
