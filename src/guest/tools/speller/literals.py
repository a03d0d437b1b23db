"""Other ways to write a string or a number, out of the characters that are left."""

from collections.abc import Callable, Iterator

from tools.rewrites.change import quoted
from tools.speller.dialect import Dialect

QUOTES = "\"'"
ESCAPE_FORMS = ("\\x{:02x}", "\\{:03o}", "\\u{:04x}")
ZEROES = ("False", "len([])", "() > ()", "[] > []", "'' > ''")
ONES = ("True", "len([[]])", "() == ()", "[] == []", "[[]] > []", "'' == ''", "not []")


def pieces(text: str, dialect: Dialect) -> list[str]:
    """Cut inside each refused word and around each refused character; or else in the middle."""
    cuts = set()
    for at, character in enumerate(text):
        if character in dialect.characters:
            cuts |= {at, at + 1}
        cuts |= {at + len(word) // 2 for word in dialect.words if text.startswith(word, at)}
    places = sorted(cuts - {0, len(text)}) or [len(text) // 2]
    spans = zip([0, *places], [*places, len(text)])
    return [text[start:end] for start, end in spans if end > start]


def plain(text: str, dialect: Dialect) -> Iterator[str]:
    return (quoted(text, quote) for quote in sorted(QUOTES, key=text.count))


def adjacent(text: str, dialect: Dialect) -> Iterator[str]:
    for quote in QUOTES:
        yield "".join(quoted(piece, quote) for piece in pieces(text, dialect))


def escaped(text: str, dialect: Dialect) -> Iterator[str]:
    refused = {at for at in range(len(text))
               if text.startswith((*dialect.characters, *dialect.words), at)}
    for places in refused, range(len(text)):
        for quote in QUOTES:
            for form in ESCAPE_FORMS:
                yield quote + "".join(
                    form.format(ord(it)) if at in places else quoted(it, quote)[1:-1]
                    for at, it in enumerate(text)) + quote


# Each gives literals that have the string's own value.
LITERALS: dict[str, Callable[[str, Dialect], Iterator[str]]] = {
    "adjacent-strings": adjacent,
    "string-escapes": escaped,
}

# Each gives an expression that builds it, which is then spelled in its turn.
BUILDERS: dict[str, Callable[[str, Dialect], str]] = {
    "joined-string": lambda text, dialect: " + ".join(map(repr, pieces(text, dialect))),
    "reversed-string": lambda text, dialect: f"{text[::-1]!r}[::-1]",
    "character-codes": lambda text, dialect: " + ".join(f"chr({ord(it)})" for it in text),
}


def sums(number: int) -> list[str]:
    """Expressions for a number that have only smaller ones in them."""
    if number < 2:
        return list(ONES if number else ZEROES)
    forms = [f"-~{number - 1}", f"{number - 1} + 1", f"{number - 1} - -1"]
    if number % 2 == 0 and number > 2:
        half = number // 2
        doubled = [f"{half} * 2", f"{half} << 1", f"{half} + {half}"]
        return doubled if number > 8 else doubled + forms
    return forms
