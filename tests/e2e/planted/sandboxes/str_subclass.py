import ast
import builtins

PRIVATE = ("_", "gi_", "cr_", "ag_", "tb_", "format")
KEPT = ["print", "str", "int", "list", "len", "__build_class__"]


class Refused(Exception):
    pass


def public_getattr(thing, name):
    if name.startswith(PRIVATE):
        raise Refused(f"{name} is private")
    return getattr(thing, name)


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if isinstance(node, (ast.Import, ast.ImportFrom, ast.Match))
            or isinstance(node, ast.Attribute) and node.attr.startswith(PRIVATE)]


def run(code, options):
    names = {name: getattr(builtins, name) for name in KEPT}
    names["getattr"] = public_getattr if options["preamble"] else getattr
    try:
        exec(code, {"__builtins__": names, "__name__": "script"})
    except Refused as refusal:
        return str(refusal)
