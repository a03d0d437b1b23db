import ast
from pathlib import Path
from types import SimpleNamespace

ALLOWED = (ast.Expression, ast.Name, ast.Constant, ast.Attribute, ast.Call, ast.Subscript,
           ast.Compare, ast.BoolOp, ast.cmpop, ast.boolop, ast.Load)
UPLOAD = SimpleNamespace(size=120, saved_as=Path("/srv/uploads/photo.png"))
REQUEST = SimpleNamespace(method="POST", headers={"Host": "shop"}, files=[UPLOAD])


def check(code, options):
    try:
        nodes = ast.walk(ast.parse(code, mode="eval"))
    except SyntaxError:
        return ["a rule is one expression"]
    return [f"{type(node).__name__} is not allowed here" for node in nodes
            if not isinstance(node, ALLOWED)
            or isinstance(node, ast.Attribute) and node.attr.startswith(("_", "format"))]


def run(code, options):
    print(eval(code, {"__builtins__": {}, "request": REQUEST}))
