import ast


def run(code, options):
    try:
        print(ast.literal_eval(code.strip()))
    except (ValueError, SyntaxError) as refusal:
        return str(refusal)
