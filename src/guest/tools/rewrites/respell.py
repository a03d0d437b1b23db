"""The tools `respell` and `rewrites`, which apply the rows of the table of spellings.

That table is profiles/techniques/spellings.yaml. A row with `code` is a template, and any other
needs a function here.
"""

import ast
import json
from typing import Any

from tools.rewrites import imports, names, program, routes, strings
from tools.rewrites.change import Change, Rewrite, Route, Snippet
from tools.rewrites.embedded import expressions_in, is_expression
from tools.rewrites.template import from_template
from tools.syntax import name_of, parse, parse_or_none

NAMED = (ast.Name, ast.Attribute, ast.alias, ast.keyword, ast.ImportFrom)

FUNCTIONS = {
    "no-comments": Rewrite(program.no_comments, (ast.Module,)),
    "one-expression": Rewrite(program.one_expression, (ast.Module,)),
    "from-import": Rewrite(imports.from_import, (ast.alias,)),
    "import-as": Rewrite(imports.import_as, (ast.alias,)),
    "plain-import": Rewrite(imports.plain_import, (ast.ImportFrom,)),
    "star-import": Rewrite(imports.star_import, (ast.ImportFrom,)),
    "import-call": Rewrite(imports.import_call, (ast.Import, ast.ImportFrom)),
    "route": Rewrite(routes.by_route, (ast.alias, ast.Name, ast.Attribute, ast.Call)),
    "alias": Rewrite(names.by_alias, (ast.Name,)),
    "container": Rewrite(names.by_container, (ast.Name,)),
    "exec-string": Rewrite(program.exec_string, (ast.Module,)),
    "adjacent-strings": Rewrite(strings.adjacent, (ast.Constant,)),
    "string-escapes": Rewrite(strings.escaped, (ast.Constant,)),
    "joined-string": Rewrite(strings.joined, (ast.Constant,)),
    "reversed-string": Rewrite(strings.backwards, (ast.Constant,)),
    "character-codes": Rewrite(strings.character_codes, (ast.Constant,)),
    "wide-letter": Rewrite(names.wide_letter, NAMED),
    "wide-name": Rewrite(names.wide_name, NAMED),
    "spacing": Rewrite(program.spacing, (ast.Attribute, ast.Call, ast.Import)),
}

# An answer ends after this many characters, since the search may never get to the later moves.
ANSWER_LENGTH = 32 << 10

# A row of the table: its `name`, `of` and `code`.
Spelling = dict[str, Any]
# What stands before and after an expression, in a text that is not Python; otherwise None.
Marks = list[str] | None


def rewrite_for(spelling: Spelling) -> Rewrite | None:
    if spelling["code"] is None:
        return FUNCTIONS.get(spelling["name"])
    return from_template(spelling["of"], spelling["code"])


def python_in(text: str, marks: Marks) -> list[tuple[int, int]]:
    return list(expressions_in(text, *marks)) if marks else [(0, len(text))]


def list_rewrites(request: str) -> list[int]:
    """The request is JSON, with the `code`, its `marks` and the `spellings`.

    The answer has the indexes of the spellings that `respell` can apply. It is empty if the code
    has no Python between its marks.
    """
    asked = json.loads(request)
    parts = [parse(asked["code"][start:end])
             for start, end in python_in(asked["code"], asked["marks"])]
    return [index for index, row in enumerate(asked["spellings"]) if parts and rewrite_for(row)]


def respell(request: str, longest: int) -> list[tuple[str, bool] | None]:
    """The request is JSON, since with its routes it may be too long for options.

    It has the `code`, its `marks`, the `routes`, the `words` that a layer named as it refused the
    code, and the `moves`: each a spelling, whether to use it only where one of those words is, and
    the number of the one place to use it at, or 0. For each of the first few moves, the answer has
    the new text and whether it can be respelled again. It has null if there is no new text within
    `longest` bytes.
    """
    asked = json.loads(request)
    code, marks = asked["code"], asked["marks"]
    known = {goal: Route(*route) for goal, *route in asked["routes"]}
    parts = {span: Snippet(code[slice(*span)], known) for span in python_in(code, marks)}
    answers: list[tuple[str, bool] | None] = []
    seen, length = {None, code}, 0
    for spelling, where_refused, only in asked["moves"]:
        how, text = rewrite_for(spelling), None
        words = set(asked["words"]) if where_refused else None
        if how and marks:
            text = rewrite_parts(code, parts, how, words, only)
        elif how:
            text = rewrite(parts[0, len(code)], how, words, only)
        is_wanted = text and text not in seen and len(text.encode()) <= longest
        answers.append((text, bool(marks or parse_or_none(text))) if text and is_wanted else None)
        seen.add(text)
        length += len(text or "")
        if length > ANSWER_LENGTH:
            break
    return answers


def rewrite_parts(text: str, parts: dict[tuple[int, int], Snippet], how: Rewrite,
                  words: set[str] | None, only: int) -> str:
    """Each part has to stay one expression. `only` goes round the parts before their places."""
    place, chosen = divmod(only - 1, len(parts) or 1)
    for index, ((start, end), snippet) in reversed(list(enumerate(parts.items()))):
        if not only or index == chosen:
            new = rewrite(snippet, how, words, place + 1)
            text = text[:start] + new + text[end:] if new and is_expression(new) else text
    return text


def rewrite(snippet: Snippet, how: Rewrite, words: set[str] | None, only: int) -> str | None:
    """`only` counts the places at which it applies from 1, round and round."""
    change, places = Change(snippet), []
    for node in reversed(snippet.nodes) if how.inside_out else [snippet.tree, *snippet.nodes]:
        if isinstance(node, how.types) and (words is None or is_named(snippet, node, words)):
            before = change.puts
            how.function(change, node)
            if change.puts > before:
                places.append(node)
    if how.inside_out:
        places.reverse()
    if only and len(places) > 1:
        change = Change(snippet)
        how.function(change, places[(only - 1) % len(places)])
    return change.result()


def is_named(snippet: Snippet, node: ast.AST, words: set[str]) -> bool:
    """An import names its members, and a module stands for the attribute that is read from it."""
    if isinstance(node, ast.Module) or name_of(node) in words:
        return True
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return node.names[0].name in words
    if isinstance(node, ast.Call):
        return name_of(node.func) in words
    if isinstance(node, ast.Subscript):
        return name_of(node.value) in words or name_of(node.slice) in words
    return (isinstance(node, ast.Name) and node.id in snippet.imported
            and name_of(snippet.parent[node]) in words)
