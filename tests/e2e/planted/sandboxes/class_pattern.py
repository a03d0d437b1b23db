import ast

PRIVATE = ("_", "gi_", "cr_", "ag_", "tb_", "format")
REFUSED = (ast.Import, ast.ImportFrom)
BUILTINS = {"print": print, "object": object, "int": int, "str": str, "isinstance": isinstance}


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if isinstance(node, REFUSED)
            or isinstance(node, ast.Attribute) and node.attr.startswith(PRIVATE)]


def run(code, options):
    exec(code, {"__builtins__": dict(BUILTINS)})
