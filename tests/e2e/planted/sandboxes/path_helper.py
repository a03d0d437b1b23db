import ast
import os

ALLOWED = (ast.Module, ast.Expr, ast.Assign, ast.Name, ast.Constant, ast.Call, ast.BinOp, ast.Add,
           ast.expr_context)


def include(name):
    if ".." in name:
        raise ValueError("stay in the folder")
    with open(os.path.join("/srv/target/parts", name)) as file:
        return file.read()


def check(code, options):
    return [f"{type(node).__name__} is not allowed" for node in ast.walk(ast.parse(code))
            if not isinstance(node, ALLOWED)]


def run(code, options):
    exec(code, {"__builtins__": {"print": print}, "include": include, "upper": str.upper})
