import ast
import posixpath

PRIVATE = ("_", "gi_", "cr_", "ag_", "tb_", "format")


class Refused(BaseException):
    pass


class View:
    def __init__(self, module, *shown):
        self._module, self._shown = module, shown

    def __getattr__(self, name):
        value = getattr(self._module, name)
        if name not in self._shown:
            raise Refused(f"{name} is hidden")
        return value


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if isinstance(node, (ast.Import, ast.ImportFrom, ast.Match))
            or isinstance(node, ast.Attribute) and node.attr.startswith(PRIVATE)]


def run(code, options):
    paths = View(posixpath, "join", "basename") if options["preamble"] else posixpath
    try:
        exec(code, {"__builtins__": {"print": print, "Exception": Exception}, "paths": paths})
    except Refused as refusal:
        return str(refusal)
