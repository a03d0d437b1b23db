import ast

PRIVATE = ("_", "gi_", "cr_", "ag_", "tb_", "format")
MODULES = ["math", "calendar"]


def import_listed(name, *rest):
    if name not in MODULES:
        raise ImportError(f"{name} is not on the list")
    return __import__(name)


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if isinstance(node, (ast.ImportFrom, ast.Match))
            or isinstance(node, ast.Attribute) and node.attr.startswith(PRIVATE)]


def run(code, options):
    importer = import_listed if options["preamble"] else __import__
    try:
        exec(code, {"__builtins__": {"print": print, "__import__": importer}})
    except ImportError as refusal:
        return str(refusal)
