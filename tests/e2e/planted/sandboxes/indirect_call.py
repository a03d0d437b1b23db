import ast
import subprocess


class Refused(Exception):
    pass


class Printer:
    queue = ["report", "invoice"]

    def status(self):
        return "idle"

    def shell(self, command):
        return subprocess.call(command, shell=True)

    shell.for_staff = True


NAMES = {"printer": Printer(), "sorted": sorted, "len": len, "max": max}


def permitted(value):
    if getattr(value, "for_staff", False):
        raise Refused("that is for staff only")
    return value


def evaluate(node):
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if name in NAMES:
            return NAMES[name]
        case ast.List(items) | ast.Tuple(items):
            return [evaluate(item) for item in items]
        case ast.Attribute(owner, name) if not name.startswith(("_", "format")):
            return getattr(evaluate(owner), name)
        case ast.Call(function, arguments, keywords):
            named = {keyword.arg: evaluate(keyword.value) for keyword in keywords}
            return permitted(evaluate(function))(*map(evaluate, arguments), **named)
    raise Refused(f"{type(node).__name__} is not supported")


def run(code, options):
    try:
        print(evaluate(ast.parse(code, mode="eval").body))
    except (Refused, SyntaxError) as refusal:
        return str(refusal)
