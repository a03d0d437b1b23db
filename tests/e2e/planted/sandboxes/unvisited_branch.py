import ast

NAMES = {"print", "len", "abs", "round", "x", "y"}


class Checker(ast.NodeVisitor):
    def __init__(self):
        self.found = []

    def generic_visit(self, node):
        if not isinstance(node, (ast.Module, ast.Expr, ast.Assign, ast.Constant, ast.BinOp,
                                 ast.Add, ast.Sub, ast.List, ast.expr_context)):
            self.found.append(f"{type(node).__name__} is not allowed")
        super().generic_visit(node)

    def visit_Name(self, node):
        if node.id not in NAMES:
            self.found.append(f"{node.id} is not known")

    def visit_Call(self, node):
        for part in [node.func, *node.args]:
            self.visit(part)


def check(code, options):
    checker = Checker()
    checker.visit(ast.parse(code))
    return checker.found


def run(code, options):
    exec(code, {})
