"""simpleeval: it evaluates one expression, whose value is printed."""

import ast
from typing import Any

from simpleeval import (DEFAULT_FUNCTIONS, AttributeDoesNotExist, EvalWithCompoundTypes,
                        InvalidExpression)


def run(code: str, options: dict[str, Any]) -> str | None:
    if not options["preamble"]:
        exec(compile(code, "<snippet>", "exec"), {"__name__": "__main__"})
        return None
    # The library would evaluate the first statement, and drop the rest.
    statements = ast.parse(code).body
    if len(statements) != 1 or not isinstance(statements[0], ast.Expr):
        return "only a single expression can be evaluated"
    try:
        value = EvalWithCompoundTypes(functions={**DEFAULT_FUNCTIONS, "print": print}).eval(code)
    except AttributeDoesNotExist:
        raise
    except InvalidExpression as error:
        return f"{type(error).__name__}: {error}"
    if value is not None:
        print(value)
    return None
