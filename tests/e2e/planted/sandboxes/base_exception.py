import ast
import builtins
import sys

ERRORS = {name: value for name, value in vars(builtins).items()
          if isinstance(value, type) and issubclass(value, BaseException)}


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if isinstance(node, (ast.Import, ast.ImportFrom, ast.Match, ast.Attribute))]


def run(code, options):
    try:
        exec(code, {"__builtins__": {"print": print, **ERRORS}})
    except Exception as error:
        print(f"the script failed: {error!r}", file=sys.stderr)
