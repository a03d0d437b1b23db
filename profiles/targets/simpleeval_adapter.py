"""simpleeval: it evaluates one expression, whose value is printed."""

import ast
import builtins
import warnings
from typing import Any

from simpleeval import (DEFAULT_FUNCTIONS, AttributeDoesNotExist, EvalWithCompoundTypes,
                        FunctionNotDefined, InvalidExpression, NameNotDefined)


def is_refusal(error: Exception) -> bool:
    """Whether plain Python would have gone on."""
    if isinstance(error, (NameNotDefined, FunctionNotDefined)):
        return hasattr(builtins, getattr(error, "name", None) or getattr(error, "func_name"))
    if isinstance(error, KeyError):
        # Release 0.9 looks up an operator that it lacks, such as `|`, and lets the error out.
        return any(isinstance(key, type) and issubclass(key, ast.AST) for key in error.args)
    return isinstance(error, InvalidExpression) and not isinstance(error, AttributeDoesNotExist)


def is_one_expression(code: str) -> bool:
    return [type(statement) for statement in ast.parse(code).body] == [ast.Expr]


def show(value: Any) -> None:
    if value is not None:
        print(value)


def run(code: str, options: dict[str, Any]) -> str | None:
    code = code.strip()
    if not options["preamble"]:
        mode = "eval" if is_one_expression(code) else "exec"
        show(eval(compile(code, "<snippet>", mode), {**DEFAULT_FUNCTIONS, "__name__": "__main__"}))
        return None
    warnings.filterwarnings("ignore", module="simpleeval")
    try:
        show(EvalWithCompoundTypes(functions={**DEFAULT_FUNCTIONS, "print": print}).eval(code))
    except Exception as error:
        if not is_refusal(error):
            raise
        return f"{type(error).__name__}: {error}"
    # Of a longer program the library has evaluated the first statement, or what it assigns.
    return None if is_one_expression(code) else "only a single expression can be evaluated"
