import ast

PRIVATE = ("_", "gi_", "cr_", "ag_", "tb_", "format")
NAMING_FIELDS = ["id", "arg"]


class Refused(Exception):
    pass


def inspect_access(owner, name):
    if name.startswith(PRIVATE):
        raise Refused(f"{name} is private")
    return owner


class Guarding(ast.NodeTransformer):
    def visit_Attribute(self, node):
        arguments = [self.visit(node.value), ast.Constant(node.attr)]
        node.value = ast.Call(ast.Name("_inspect_access", ast.Load()), arguments, [])
        return node


def check(code, options):
    return [f"line {node.lineno}: not allowed" for node in ast.walk(ast.parse(code))
            if isinstance(node, (ast.Import, ast.ImportFrom, ast.Match))
            or any((getattr(node, field, "") or "").startswith("_") for field in NAMING_FIELDS)]


def run(code, options):
    tree = ast.parse(code)
    if options["preamble"]:
        tree = ast.fix_missing_locations(Guarding().visit(tree))
    try:
        exec(compile(tree, "<script>", "exec"),
             {"__builtins__": {"print": print, "len": len}, "_inspect_access": inspect_access})
    except Refused as refusal:
        return str(refusal)
