import ast
import sys

tree = ast.parse(sys.stdin.read())
for node in ast.walk(tree):
    if isinstance(node, (ast.Call, ast.Import, ast.ImportFrom)):
        exit(f"No {type(node).__name__}, at line {node.lineno}.")
exec(compile(tree, "<input>", "exec"), {})
