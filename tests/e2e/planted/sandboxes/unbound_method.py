import ast
import random


class Refused(Exception):
    pass


NAMES = {"str": str, "int": int, "len": len, "pick": random.choice}


def attribute(owner, name):
    if name.startswith("_") or isinstance(owner, str) and name.startswith("format"):
        raise Refused(f"{name} is not available")
    return getattr(owner, name)


def evaluate(node):
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if name in NAMES:
            return NAMES[name]
        case ast.List(items):
            return [evaluate(item) for item in items]
        case ast.Attribute(owner, name):
            return attribute(evaluate(owner), name)
        case ast.Call(function, arguments, []):
            return evaluate(function)(*map(evaluate, arguments))
    raise Refused(f"{type(node).__name__} is not supported")


def run(code, options):
    try:
        print(evaluate(ast.parse(code, mode="eval").body))
    except (Refused, SyntaxError) as refusal:
        return str(refusal)
