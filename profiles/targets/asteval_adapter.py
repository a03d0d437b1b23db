"""asteval: it has no static stage, so all that it refuses, it refuses as the code runs.

The value that it gives back, that of the last statement, is printed.
"""

import ast
import builtins
import re
import sys
from typing import Any

from asteval import Interpreter, astutils

# How the library begins a refusal, for each type of exception that it uses for one.
REFUSALS = {
    AttributeError: "no safe attribute |cannot access attribute |cannot assign to unsafe attribute "
                    f"|no attribute '(__\\w*__|{'|'.join(astutils.UNSAFE_ATTRS)})' for ",
    NameError: "invalid (symbol|function) name "
               f"|name '({'|'.join(dir(builtins))})' is not defined",
    NotImplementedError: r"'?\w+'? not supported$",
    RuntimeError: "Invalid (open file mode|buffering value|exponent|left shift), "
                  "|String length exceeded, ",
    Warning: "decorated procedures not supported",
}


def words_of(error: Any) -> str:
    """An error in a function that the code called is told anew, with the call's arguments."""
    cause = error.exc_info[1]
    return str(cause if type(cause) is error.exc else error.msg)


def is_refusal(error: Any) -> bool:
    # It has looked in vain for the handler of a kind of node.
    if error.exc is NotImplementedError and error.exc_info[0] is KeyError:
        return True
    # What the code itself raises has no node.
    return (error.node is not None and error.exc in REFUSALS
            and re.match(REFUSALS[error.exc], words_of(error)) is not None)


def run_plainly(code: str, symbols: dict[str, Any]) -> Any:
    """Python's builtins take the place of the library's, and its other names stay."""
    namespace = {name: value for name, value in symbols.items() if not hasattr(builtins, name)}
    namespace["__name__"] = "__main__"
    tree = ast.parse(code, "<snippet>")
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<snippet>", "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<snippet>", "eval"), namespace)
    return None


def run(code: str, options: dict[str, Any]) -> str | None:
    interpreter = Interpreter(writer=sys.stdout)
    if not options["preamble"]:
        value = run_plainly(code, interpreter.symtable)
    elif len(code) > interpreter.max_statement_length:
        return f"length of text exceeds {interpreter.max_statement_length} characters"
    else:
        value = interpreter.eval(code, show_errors=False)
    if interpreter.error:
        first = interpreter.error[0]
        message = f"{getattr(first.exc, '__name__', 'Error')}: {words_of(first)}"
        if is_refusal(first):
            return message
        sys.exit(message)
    if value is not None:
        print(value)
    return None
