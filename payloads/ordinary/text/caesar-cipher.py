# ---
# title: Shift letters with a translation table
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   Khoor, Zruog! Hello, World!
# ---
import string


def shift(text, by):
    lower, upper = string.ascii_lowercase, string.ascii_uppercase
    moved = lower[by:] + lower[:by] + upper[by:] + upper[:by]
    return text.translate(str.maketrans(lower + upper, moved))


print(shift("Hello, World!", 3), shift(shift("Hello, World!", 3), -3))
