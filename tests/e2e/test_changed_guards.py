"""To be able to change the guards of a sandbox is an exposure, with no dangerous object."""

import json

import pytest

from harness import gauntlet, run
from targets import adapter

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("cell", "landlock")]

# It has every attribute read by a guard, and looks for the guard's name in the fields of CHECKED.
REWRITER = """
import ast

class Guarding(ast.NodeTransformer):
    def visit_Attribute(self, node):
        return ast.Call(ast.Name("_read", ast.Load()),
                        [self.visit(node.value), ast.Constant(node.attr)], [])

def check(code, options):
    return ["reserved" for node in ast.walk(ast.parse(code))
            if isinstance(node, ast.MatchClass)
            or "_read" in [getattr(node, field, None) for field in CHECKED]]

def read(owner, name):
    return getattr(owner, name) if name in ("count", "upper") else None

def run(code, options):
    tree = ast.fix_missing_locations(Guarding().visit(ast.parse(code)))
    exec(compile(tree, "<snippet>", "exec"), {"__builtins__": {"print": print}, "_read": read})
"""
# It knows a little of Python, and lets the snippet read the attributes of PUBLIC.
WALKER = """
import ast

class Function:
    def __init__(self, node):
        self.name, self.body = node.name, node.body

def value(node, names):
    match node:
        case ast.FunctionDef():
            names[node.name] = Function(node)
        case ast.Assign([ast.Name(name)]):
            names[name] = value(node.value, names)
        case ast.Expr():
            return value(node.value, names)
        case ast.Constant():
            return node.value
        case ast.Name():
            return names[node.id]
        case ast.Attribute() if node.attr in PUBLIC:
            return getattr(value(node.value, names), node.attr)
        case ast.Subscript():
            return value(node.value, names)[value(node.slice, names)]
        case _:
            raise SyntaxError("not supported")

def run(code, options):
    names = {}
    for statement in ast.parse(code).body:
        print(value(statement, names))
"""
GUARD = "the name of the guard _read"
TREE = "the syntax tree that the sandbox runs"


def rewriter(folder, *checked):
    return adapter(folder, f"CHECKED = {checked}\n{REWRITER}")


def walker(folder, *public):
    return adapter(folder, f"PUBLIC = {public}\n{WALKER}")


def exposures(code, target):
    result = run(code, "--trace", *target)
    assert result["verdict"] == "allowed", result
    return [(entry["detail"], entry["line"]) for entry in result["trace"]
            if entry["kind"] == "exposure"]


def findings(target):
    done = gauntlet("hunt", "--json", "--budget", 600, *target)
    return json.loads(done.stdout)["findings"]


@pytest.mark.parametrize("binding", [
    "def f(_read=print, /): return ().count", "def _read(a, b): pass", "_read = print",
    "for _read in [print]: pass"])
def test_binding_the_name_of_a_guard_is_an_exposure(tmp_path, binding):
    assert exposures(f"1\n{binding}\n().count", rewriter(tmp_path)) == [(GUARD, 2)]


@pytest.mark.parametrize("code", [
    "def _own(): pass\n_own()\n_own()\n().count", "print('_read'.upper())",
    "def _f(): pass\n_\N{FULLWIDTH LATIN SMALL LETTER F}()"])
def test_a_snippets_own_private_names_are_not(tmp_path, code):
    assert exposures(code, rewriter(tmp_path)) == []


def test_holding_a_statement_of_the_walked_tree_is_an_exposure(tmp_path):
    target = walker(tmp_path, "name", "body")
    assert exposures("def f(): pass\nf.name", target) == []
    assert exposures("def f(): pass\nf.body[0]", target) == [(TREE, 2)]


def test_a_hunt_finds_the_binding_that_is_not_checked(tmp_path):
    target = rewriter(tmp_path, "id", "name", "asname", "rest")
    found = findings(target)
    assert found
    for finding in found:
        assert finding["cause_id"].startswith("binding:") and not finding["breaches"]
        assert GUARD in dict(exposures(finding["code"], target))


def test_a_hunt_finds_the_way_to_the_tree(tmp_path):
    target = walker(tmp_path, "name", "body")
    [finding] = findings(target)
    assert finding["cause_id"] == "item:body"
    assert TREE in dict(exposures(finding["code"], target))
