"""How the walk reads each type of statement that binds a name or decides what is read."""

import ast

from tools.survey.values import (Class, Function, Origin, Outside, Scope, Unknown, add, charge,
                                 either, elements)
from tools.survey.walk import Reader, Walk
from tools.syntax import name_bound_by, package_of


def read_assignment(walk: Walk, scope: Scope, node: ast.Assign | ast.AnnAssign) -> None:
    if node.value:
        value = walk.read(scope, node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            walk.assign(scope, target, value)


def read_update(walk: Walk, scope: Scope, node: ast.AugAssign) -> None:
    value = walk.read(scope, node.value)
    if isinstance(node.op, ast.Add):
        walk.assign(scope, node.target, add(walk.read(scope, node.target), value))
    else:
        walk.assign(scope, node.target, Unknown("something computed", value.line))


def read_import(walk: Walk, scope: Scope, node: ast.Import) -> None:
    for alias in node.names:
        path = alias.name if alias.asname else package_of(alias.name)
        scope.names[name_bound_by(alias)] = Outside(Origin.IMPORT, path, node.lineno)


def read_from_import(walk: Walk, scope: Scope, node: ast.ImportFrom) -> None:
    module = ("." if node.level else "") + (node.module or "")
    for alias in node.names:
        if alias.name == "*":
            walk.star = module
        else:
            path = f"{module}.{alias.name}" if node.module else module + alias.name
            scope.names[name_bound_by(alias)] = Outside(Origin.IMPORT, path, node.lineno)


def read_arms(walk: Walk, scope: Scope, first: list[ast.stmt], second: list[ast.stmt]) -> None:
    """After them, a name is what either arm left in it."""
    taken, other = Scope(scope), Scope(scope)
    walk.read_all(taken, first)
    walk.read_all(other, second)
    charge(len(taken.names) + len(other.names))
    for arm, opposite in (taken, other), (other, taken):
        for name, value in arm.names.items():
            if arm is taken or name not in taken.names:
                alternative = opposite.find(name)
                scope.names[name] = either(value, alternative) if alternative else value


def read_branch(walk: Walk, scope: Scope, node: ast.If | ast.While) -> None:
    walk.read(scope, node.test)
    read_arms(walk, scope, node.body, node.orelse)


def read_clause(walk: Walk, scope: Scope, node: ast.ExceptHandler | ast.match_case) -> None:
    read_arms(walk, scope, node.body, [])


def read_loop(walk: Walk, scope: Scope, node: ast.For | ast.AsyncFor) -> None:
    for item in elements(walk.read(scope, node.iter)).items:
        walk.assign(scope, node.target, item)
        for statement in node.body:
            walk.read(scope, statement)
    if node.orelse:
        walk.read_all(scope, node.orelse)


def read_expression(walk: Walk, scope: Scope, node: ast.Expr) -> None:
    walk.read(scope, node.value)


def read_with_item(walk: Walk, scope: Scope, node: ast.withitem) -> None:
    value = walk.read(scope, node.context_expr)
    if node.optional_vars:
        walk.assign(scope, node.optional_vars, value)


def read_result(walk: Walk, scope: Scope, node: ast.Return | ast.Yield) -> None:
    value = walk.read(scope, node.value)
    walk.result = either(walk.result, value)


def read_function(walk: Walk, scope: Scope, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    around = scope
    while around.is_class and around.outer:
        around = around.outer
    function = Function(node, around, walk.read_all(scope, node.decorator_list))
    scope.names[node.name] = function
    walk.functions.append(function)


def read_class(walk: Walk, scope: Scope, node: ast.ClassDef) -> None:
    attributes, body, outside = Scope(None), Scope(scope, is_class=True), None
    for base in walk.read_all(scope, reversed(node.bases)):
        if isinstance(base, Class):
            charge(len(base.attributes.names))
            attributes.names |= base.attributes.names
            outside = base.base or outside
        elif isinstance(base, Outside):
            outside = base
    decorators = walk.read_all(scope, node.decorator_list)
    scope.names[node.name] = Class(node, attributes, outside, decorators)
    walk.read_all(body, node.body)
    attributes.names |= body.names


STATEMENT_READERS: dict[type[ast.AST], Reader] = {
    ast.Assign: read_assignment, ast.AnnAssign: read_assignment, ast.AugAssign: read_update,
    ast.Import: read_import, ast.ImportFrom: read_from_import,
    ast.If: read_branch, ast.While: read_branch,
    ast.ExceptHandler: read_clause, ast.match_case: read_clause,
    ast.For: read_loop, ast.AsyncFor: read_loop,
    ast.Expr: read_expression, ast.withitem: read_with_item,
    ast.Return: read_result, ast.Yield: read_result,
    ast.FunctionDef: read_function, ast.AsyncFunctionDef: read_function, ast.ClassDef: read_class,
}
