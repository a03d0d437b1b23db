import ast

CALLABLE = {"print", "len", "abs", "round"}
REFUSED = (ast.Import, ast.ImportFrom, ast.Match, ast.Attribute, ast.Subscript, ast.AugAssign)


def is_refused(node):
    match node:
        case ast.Call(function):
            return not isinstance(function, ast.Name) or function.id not in CALLABLE
        case ast.Name(name, ast.Store()) | ast.arg(name) if name in CALLABLE:
            return True
        case ast.Name(name):
            return name.startswith("__")
    return isinstance(node, REFUSED)


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if is_refused(node)]


def run(code, options):
    exec(code, {"__name__": "script"})
