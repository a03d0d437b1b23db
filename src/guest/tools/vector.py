"""The tool `vector`: the modules, attributes and builtins that a snippet needs."""

import ast
import re
from collections.abc import Iterator

from tools.source import WORD_BYTE, Source
from tools.syntax import children, name_bound_by, name_of

GETTERS = {"getattr", "attrgetter", "methodcaller"}
# In bytes. A longer string is data that a getter passes on, and not a name.
NAME_LIMIT = 64
# In a text that is not parsed: a name after a dot or in double underscores, but not in a path.
MEMBER_IN_TEXT = re.compile(r"/[\w./-]+|((?<=\.)[^\W\d]\w*|\b__\w+__)")


def find_vector(text: str, as_text: bool = False) -> dict[str, list[str]]:
    """Each list is in the order of evaluation, without repeats."""
    if as_text:
        return {"attributes": list(dict.fromkeys(filter(None, MEMBER_IN_TEXT.findall(text))))}
    source = Source(text)
    bound_names = {"print", *map(name_bound_by, source.nodes)}
    found: dict[str, list[str]] = {"modules": [], "members": [], "attributes": [], "builtins": []}
    for node in children_first(source.tree) if source.is_whole else []:
        if isinstance(node, ast.Import):
            found["modules"] += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found["modules"].append(name_of(node))
            found["members"] += [f"{name_of(node)}.{alias.name}" for alias in node.names]
        elif isinstance(node, (ast.Attribute, ast.MatchClass)) and name_of(node):
            found["attributes"].append(name_of(node))
        elif isinstance(node, ast.Call) and name_of(node.func) in GETTERS:
            found["attributes"] += [word.decode() for argument in node.args
                                    for word in re.findall(WORD_BYTE + b"+", joined(argument))]
        elif isinstance(node, ast.Name) and node.id not in bound_names:
            found["builtins"].append(node.id)
    return {kind: list(dict.fromkeys(names)) for kind, names in found.items()}


def children_first(tree: ast.AST) -> Iterator[ast.AST]:
    backwards, waiting = [], [tree]
    while waiting:
        backwards.append(waiting.pop())
        waiting += [child for _, child in children(backwards[-1])]
    return reversed(backwards)


def joined(argument: ast.expr) -> bytes:
    """Puts together a name that was split, as in '__glo' + 'bals__'. Empty if it is no name."""
    pieces, waiting = [], [argument]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.BinOp):
            waiting += [node.right, node.left]
            continue
        pieces.append(name_of(node).encode(errors="ignore"))
        if not isinstance(node, ast.Constant) or not 0 < len(pieces[-1]) <= NAME_LIMIT:
            return b""
    return b"".join(pieces)
