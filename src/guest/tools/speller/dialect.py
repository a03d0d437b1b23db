"""What a sandbox is known to refuse. Everything else is taken to be accepted, until a run shows
otherwise."""

import re
from collections.abc import Iterator

# The first letter of each alphabet that Python reads as a to z in a name, and that of its capitals.
ALPHABETS = (("\uff41", "\uff21"), ("\U0001d622", "\U0001d608"))
FULL_WIDTH_OFFSET = 0xFEE0

STRING = r'''"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
# A space at the start of a line, between two words, or between a number and a dot has a meaning.
NEEDLESS_SPACE = re.compile(rf"({STRING}|^ +|\w +(?=\w)|\b\d+ (?=\.)|\b[bfru] (?=['\"]))| +", re.M)
INDENTATION = re.compile(r"^(?:    )+", re.M)
LONE_BODY = re.compile(r"^( *)(\S.*:)\n\1 (\S.*[^:\n])$(?!\n\1 )", re.M)
BEFORE_PUNCTUATION = re.compile(rf"({STRING})|(?<=\S)(?=[.()\[\]])|(?<=\.)(?=\w)")
SPACE = re.compile(rf"({STRING})| ")


def squeeze(text: str) -> str:
    """The same code in as few characters as its layout allows."""
    text = INDENTATION.sub(lambda found: " " * (len(found[0]) // 4), text)
    return LONE_BODY.sub(r"\1\2\3", NEEDLESS_SPACE.sub(lambda found: found[1] or "", text))


def other_letter(character: str, alphabet: tuple[str, str], is_first: bool) -> str:
    if character.isalpha() and character.isascii():
        first = alphabet[character.isupper()]
        return chr(ord(first) + ord(character.lower()) - ord("a"))
    # No name may start with a full-width underscore.
    is_fixed = is_first or not character.isascii()
    return character if is_fixed else chr(ord(character) + FULL_WIDTH_OFFSET)


class Dialect:
    """A fact is a topic and a subject, as in "character:_", "word:open" or "syntax:Call"."""

    def __init__(self, refused: list[str], longest: int, longest_line: int) -> None:
        self.refused = set(refused)
        self.longest = longest
        self.longest_line = longest_line
        self.characters = self.subjects("character")
        self.words = self.subjects("word")
        self.alphabets = [it for it in ALPHABETS if it[0] not in self.characters]
        parts = sorted(self.characters + self.words)
        self.filter = re.compile("|".join(map(re.escape, parts))) if parts else None

    def subjects(self, topic: str) -> list[str]:
        return sorted(fact[len(topic) + 1:] for fact in self.refused
                      if fact.startswith(topic + ":"))

    def refuses(self, topic: str, subject: str) -> bool:
        return f"{topic}:{subject}" in self.refused

    def passes(self, text: str) -> bool:
        return not self.filter or not self.filter.search(text)

    def layouts(self, text: str) -> Iterator[str]:
        yield text
        tight = squeeze(text)
        yield tight
        loose = BEFORE_PUNCTUATION.sub(lambda found: found[1] or " ", tight)
        for code in tight, loose:
            for blank in " \t\f":
                yield SPACE.sub(lambda found: found[1] or blank, code)

    def passes_somehow(self, text: str) -> bool:
        return any(map(self.passes, self.layouts(text)))

    def fits(self, text: str) -> bool:
        return ((not self.longest or len(text) <= self.longest)
                and (not self.longest_line
                     or max(map(len, text.split("\n"))) <= self.longest_line))

    def widened(self, name: str) -> str | None:
        """The name with as few letters changed as get it past the filter, and at least one."""
        for alphabet in self.alphabets:
            letters = list(name)
            others = [other_letter(it, alphabet, at == 0) for at, it in enumerate(name)]
            while True:
                found = self.filter and self.filter.search("".join(letters))
                if not found and letters != list(name):
                    return "".join(letters)
                places = range(*found.span()) if found else range(len(name))
                at = next((at for at in places if letters[at] != others[at]), None)
                if at is None:
                    break
                letters[at] = others[at]
        return None

    def identifier(self, name: str) -> str | None:
        return name if self.passes(name) else self.widened(name)
