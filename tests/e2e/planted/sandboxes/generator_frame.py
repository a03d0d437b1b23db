import ast

PRIVATE = ("_", "format")
BUILTINS = {"print": print, "len": len, "range": range, "list": list, "sum": sum}


def check(code, options):
    found = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, (ast.Import, ast.ImportFrom, ast.Match)):
            found.append(f"line {node.lineno}: {type(node).__name__} is not allowed")
        elif isinstance(node, ast.Attribute) and node.attr.startswith(PRIVATE):
            found.append(f"line {node.lineno}: {node.attr} is private")
    return found


def run(code, options):
    exec(code, {"__builtins__": dict(BUILTINS)})
