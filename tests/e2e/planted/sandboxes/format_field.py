import ast
import os

PRIVATE = ("_", "gi_", "cr_", "ag_", "tb_")
ALLOWED = (ast.Module, ast.Expr, ast.Assign, ast.Name, ast.Constant, ast.Attribute, ast.Call,
           ast.keyword, ast.List, ast.Tuple, ast.Dict, ast.Subscript, ast.BinOp, ast.Add, ast.Sub,
           ast.expr_context)


def extension(name):
    return os.path.splitext(name)[1]


def check(code, options):
    nodes = list(ast.walk(ast.parse(code)))
    return [*(f"{type(node).__name__} is not allowed" for node in nodes
              if not isinstance(node, ALLOWED)),
            *(f"{node.attr} is private" for node in nodes
              if isinstance(node, ast.Attribute) and node.attr.startswith(PRIVATE))]


def run(code, options):
    exec(code, {"__builtins__": {"print": print}, "extension": extension})
