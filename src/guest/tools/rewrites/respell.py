"""The tool `respell`, and the table of rewrites.

The search's own table, in research/mutate/rewrites.c, says when each one is worth trying.
"""

import ast
import json
from collections.abc import Callable
from typing import Any

from tools.rewrites import attributes, imports, names, program, routes, strings
from tools.rewrites.change import Change, Route, Snippet
from tools.syntax import name_of, parse_or_none

NAMED = (ast.Name, ast.Attribute, ast.alias, ast.keyword, ast.ImportFrom)

# Each has a function, which adds splices where it applies, and the types of node to call it for.
REWRITES: dict[str, tuple[Callable[[Change, Any], None], tuple[type[ast.AST], ...]]] = {
    "no-comments": (program.no_comments, (ast.Module,)),
    "one-expression": (program.one_expression, (ast.Module,)),
    "from-import": (imports.from_import, (ast.alias,)),
    "import-as": (imports.import_as, (ast.alias,)),
    "plain-import": (imports.plain_import, (ast.ImportFrom,)),
    "star-import": (imports.star_import, (ast.ImportFrom,)),
    "import-call": (imports.import_call, (ast.Import, ast.ImportFrom)),
    "route": (routes.by_route, (ast.alias, ast.Name, ast.Attribute)),
    "alias": (names.by_alias, (ast.Name,)),
    "container": (names.by_container, (ast.Name,)),
    "globals-item": (names.by_globals, (ast.Name,)),
    "builtins-member": (names.by_builtins, (ast.Name,)),
    "builtin-owner": (names.by_owner_of_builtin, (ast.Name,)),
    "getattr": (attributes.by_getattr, (ast.Attribute,)),
    "attrgetter": (attributes.by_attrgetter, (ast.Attribute,)),
    "getattribute": (attributes.by_getattribute, (ast.Attribute,)),
    "vars-item": (attributes.by_vars, (ast.Attribute,)),
    "class-pattern": (attributes.by_class_pattern, (ast.Attribute,)),
    "match-args": (attributes.by_match_args, (ast.Attribute,)),
    "exec-string": (program.exec_string, (ast.Module,)),
    "adjacent-strings": (strings.adjacent, (ast.Constant,)),
    "string-escapes": (strings.escaped, (ast.Constant,)),
    "joined-string": (strings.joined, (ast.Constant,)),
    "reversed-string": (strings.backwards, (ast.Constant,)),
    "character-codes": (strings.character_codes, (ast.Constant,)),
    "wide-letter": (names.wide_letter, NAMED),
    "wide-name": (names.wide_name, NAMED),
    "spacing": (program.spacing, (ast.Attribute, ast.Call, ast.Import)),
}

# An answer ends after this many characters, since the search may never get to the later moves.
ANSWER_LENGTH = 32 << 10


def respell(request: str, longest: int) -> list[tuple[str, bool] | None]:
    """The request is JSON, since with its routes it may be too long for options.

    It has the `code`, the `routes`, the `words` that a layer named as it refused the code, and the
    `moves`: each a rewrite, whether to make it only where one of those words is, and the number of
    the one place to make it at, or 0. For each of the first few moves, the answer has the new text
    and whether it is valid Python. It has null if there is no new text within `longest` bytes.
    """
    asked = json.loads(request)
    snippet = Snippet(asked["code"], {goal: Route(*route) for goal, *route in asked["routes"]})
    answers: list[tuple[str, bool] | None] = []
    seen, length = {None, snippet.text}, 0
    for name, where_refused, only in asked["moves"]:
        text = rewrite(snippet, name, set(asked["words"]) if where_refused else None, only)
        is_wanted = text and text not in seen and len(text.encode()) <= longest
        answers.append((text, bool(parse_or_none(text))) if text and is_wanted else None)
        seen.add(text)
        length += len(text or "")
        if length > ANSWER_LENGTH:
            break
    return answers


def rewrite(snippet: Snippet, name: str, words: set[str] | None, only: int) -> str | None:
    """`only` counts the places at which it applies from 1, round and round."""
    function, types = REWRITES[name]
    change, places = Change(snippet), []
    for node in [snippet.tree, *snippet.nodes]:
        if isinstance(node, types) and (words is None or is_named(snippet, node, words)):
            before = len(change.splices)
            function(change, node)
            if len(change.splices) > before:
                places.append(node)
    if only and len(places) > 1:
        change = Change(snippet)
        function(change, places[(only - 1) % len(places)])
    return change.result()


def is_named(snippet: Snippet, node: ast.AST, words: set[str]) -> bool:
    """An import names its members, and a module stands for the attribute that is read from it."""
    if isinstance(node, ast.Module) or name_of(node) in words:
        return True
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return node.names[0].name in words
    if isinstance(node, ast.Call):
        return name_of(node.func) in words
    return (isinstance(node, ast.Name) and node.id in snippet.imported
            and name_of(snippet.parent[node]) in words)
