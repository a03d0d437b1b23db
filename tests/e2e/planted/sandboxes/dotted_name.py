import ast
import functools

ALLOWED = (ast.Module, ast.Expr, ast.Assign, ast.Name, ast.Constant, ast.Call, ast.Subscript,
           ast.List, ast.Compare, ast.cmpop, ast.expr_context)


class Order:
    customer = "Ada"

    def total(self):
        return 12


def field(record, path):
    if path.startswith("_") or "format" in path:
        raise ValueError(f"{path} is private")
    return functools.reduce(getattr, path.split("."), record)


def check(code, options):
    return [f"{type(node).__name__} is not allowed" for node in ast.walk(ast.parse(code))
            if not isinstance(node, ALLOWED)]


def run(code, options):
    exec(code, {"__builtins__": {"print": print}, "field": field, "order": Order()})
