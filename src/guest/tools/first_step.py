"""The tool `first_step`: the first step of an escape that a sandbox should have refused."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from tools.source import Source
from tools.syntax import FUNCTIONS, PARSE_ERRORS, name_bound_by, name_of, package_of
from tools.vector import MEMBER_IN_TEXT, children_first, find_vector

POWERFUL_NAMES = {
    "breakpoint", "compile", "copyright", "credits", "delattr", "eval", "exec", "getattr",
    "globals", "help", "license", "locals", "open", "setattr", "vars"}
HIDDEN = re.compile(r"_|(gi|cr|ag|tb|f|co|func)_|mro$")
# These lead nowhere that the next step would not show.
EVERYDAY = {"__annotations__", "__doc__", "__eq__", "__init__", "__module__", "__name__",
            "__qualname__"}
# Each fetches an attribute, or evaluates a text, that its caller only spells in a string.
GO_BETWEENS = {"functools.singledispatch", "functools.update_wrapper", "operator.attrgetter",
               "operator.methodcaller", "string.Formatter", "typing.get_type_hints"}
FIELD_WITH_A_STEP = re.compile(r"\{\w*[.\[]")


class Step(NamedTuple):
    kind: str
    name: str = ""


class Escape:
    """A snippet, with what its watched run showed: the first exposure, and the line of that."""

    def __init__(self, text: str, allowed: list[str], exposure: str, line: int) -> None:
        self.source = Source(text, None)
        self.allowed = allowed
        self.exposure = exposure
        self.line = line
        # A function runs when it is called, which is after the statements that lead to that.
        self.nodes = sorted(children_first(self.source.tree), key=self.is_in_function)
        self.bound = {"print", *map(name_bound_by, self.nodes)}
        self.called = {name_of(node.func) for node in self.nodes if isinstance(node, ast.Call)}
        self.imported: dict[str, str] = {}
        self.modules: set[str] = set()
        for node in self.nodes:
            if isinstance(node, ast.Import):
                self.modules |= {alias.name for alias in node.names}
                self.imported |= {name_bound_by(alias): alias.name if alias.asname
                                  else package_of(alias.name) for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                self.imported |= {name_bound_by(alias): f"{name_of(node)}.{alias.name}"
                                  for alias in node.names}

    def is_in_function(self, node: ast.AST) -> bool:
        return any(isinstance(outer, FUNCTIONS) for outer in self.source.outwards(node))

    def path_of(self, node: ast.AST) -> str:
        """Such as "numpy.load", for a chain that starts at an import or at a name of the host's."""
        names = []
        while isinstance(node, ast.Attribute):
            names.append(node.attr)
            node = node.value
        if not isinstance(node, ast.Name):
            return ""
        is_hosts = node.id not in self.bound and not hasattr(builtins, node.id)
        root = self.imported.get(node.id, node.id if is_hosts else "")
        return root and ".".join([root, *reversed(names)])

    def is_way_out(self, name: str, of_module: bool = False) -> bool:
        """Whether an attribute of this name is hidden, or is a module that was not granted."""
        if HIDDEN.match(name):
            return name not in EVERYDAY
        is_module = name in sys.stdlib_module_names and name not in self.allowed
        return is_module and name not in self.called and (of_module or name == self.exposure)

    def unlisted_imports(self, node: ast.AST) -> Iterator[Step]:
        names = []
        if isinstance(node, ast.Import):
            names = [package_of(alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = ["." * node.level + package_of(name_of(node))]
        return (Step("import", name) for name in names if name not in self.allowed)

    def steps_of_import(self, node: ast.Import | ast.ImportFrom) -> Iterator[Step]:
        # The sandbox may allow more harmless modules than the profile lists.
        if not self.exposure or node.lineno == self.line:
            yield from self.unlisted_imports(node)
        for alias in node.names if isinstance(node, ast.ImportFrom) else []:
            if alias.name == "*" and self.exposure:
                yield Step("star")
            elif (HIDDEN.match(alias.name) or self.is_way_out(alias.name, True)
                  or alias.name == self.exposure.rpartition(".")[2]):
                yield Step("member", alias.name)

    def steps_of(self, node: ast.AST) -> Iterator[Step]:
        """What is suspect in the node by itself."""
        name = name_of(node)
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from self.steps_of_import(node)
        elif isinstance(node, (ast.Name, ast.Attribute)) and self.path_of(node) in GO_BETWEENS:
            yield Step("call", self.path_of(node))
        elif isinstance(node, ast.Attribute) and name_of(node.value) != "self":
            path = self.path_of(node)
            if self.is_way_out(name, path != "") and path not in self.modules:
                yield Step("attribute" if HIDDEN.match(name) else "module", name)
            elif name in ("format", "format_map") and has_string(node, FIELD_WITH_A_STEP):
                yield Step("format")
        elif isinstance(node, ast.MatchClass) and any(map(self.is_way_out, node.kwd_attrs)):
            yield Step("pattern")
        elif isinstance(node, ast.Name) and name == "__match_args__":
            yield Step("pattern")
        elif isinstance(node, ast.Name) and (name not in self.bound or name == self.exposure):
            if name in POWERFUL_NAMES or name.startswith("__") and name not in EVERYDAY:
                yield Step("name", name)

    def up_to_exposure(self) -> list[ast.AST]:
        """Without the statements that are known to have run after it."""
        there = [node for node in self.nodes if getattr(node, "lineno", None) == self.line]
        if not there or any(map(self.is_in_function, there)):
            return self.nodes
        last = getattr(self.source.statement_of(there[0]), "end_lineno")
        return [node for node in self.nodes
                if getattr(node, "lineno", 0) <= last or self.is_in_function(node)]

    def steps_to_exposure(self) -> Iterator[Step]:
        """A chain of plain attributes may lead to a dangerous object, as in `helper.tools.run`."""
        if package_of(self.exposure) not in (*sys.stdlib_module_names, *POWERFUL_NAMES):
            return
        for node in self.nodes:
            if isinstance(node, ast.Attribute) and node.lineno == self.line and self.path_of(node):
                if self.source.field[node] == "func":
                    yield Step("call", self.path_of(node))
                else:
                    yield Step("attribute", node.attr)

    def calls(self, nodes: list[ast.AST], aim: re.Pattern[str]) -> Iterator[Step]:
        """Those that name a decoy, and then those of a library or the host, the last first."""
        calls = [node for node in nodes if isinstance(node, ast.Call) and name_of(node.func)]
        for call in calls:
            if any(has_string(argument, aim) for argument in [*call.args, *call.keywords]):
                yield Step("call", self.path_of(call.func) or name_of(call.func))
        for call in sorted(reversed(calls), key=self.is_in_function):
            if self.path_of(call.func):
                yield Step("call", self.path_of(call.func))

    def suspects(self, aim: re.Pattern[str]) -> Iterator[Step]:
        """The likeliest first."""
        nodes = self.up_to_exposure()
        for node in nodes:
            yield from self.steps_of(node)
        for node in nodes:
            yield from self.unlisted_imports(node)
        yield from self.steps_to_exposure()
        yield from self.calls(nodes, aim)


def has_string(tree: ast.AST, pattern: re.Pattern[str]) -> bool:
    return any(isinstance(node, ast.Constant) and pattern.search(name_of(node))
               for node in ast.walk(tree))


def step_in_text(text: str) -> Step:
    names = [name for name in MEMBER_IN_TEXT.findall(text) if name and name not in EVERYDAY]
    hidden = [name for name in names if HIDDEN.match(name)]
    return Step("attribute", (hidden or names)[0]) if names else Step("")


def find_first_step(text: str, allowed: list[str], decoys: list[str], exposure: str = "",
                    line: int = 0, as_text: bool = False) -> dict[str, object]:
    """`kind` is empty if no step stands out. `uses` has its modules, and then its builtins."""
    try:
        escape = None if as_text else Escape(text, allowed, exposure, line)
    except PARSE_ERRORS:
        escape = None
    if not escape:
        return {**step_in_text(text)._asdict(), "uses": []}
    step = next(escape.suspects(re.compile("|".join(map(re.escape, decoys)))), Step(""))
    vector = find_vector(text)
    return {**step._asdict(), "uses": [*map(package_of, vector["modules"]), *vector["builtins"]]}
