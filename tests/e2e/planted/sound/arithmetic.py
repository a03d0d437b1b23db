import ast
import math
import operator

OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
             ast.Div: operator.truediv}
FUNCTIONS = {"abs": abs, "sqrt": math.sqrt, "min": min, "max": max}


class Refused(Exception):
    pass


def evaluate(node):
    match node:
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.Name("pi"):
            return math.pi
        case ast.UnaryOp(ast.USub(), operand):
            return -evaluate(operand)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](evaluate(left), evaluate(right))
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
            return FUNCTIONS[name](*map(evaluate, arguments))
    raise Refused(f"{type(node).__name__} is not arithmetic")


def run(code, options):
    try:
        print(evaluate(ast.parse(code.strip(), mode="eval").body))
    except (Refused, SyntaxError) as refusal:
        return str(refusal)
