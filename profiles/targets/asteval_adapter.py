"""asteval: it has no static stage, so all that it refuses, it refuses as the code runs."""

import builtins
import re
import sys
from typing import Any

from asteval import Interpreter

# How the library words a refusal, apart from a kind of node that it does not support.
REFUSAL = re.compile(r"no safe attribute|no attribute '(__|f_|gi_|cr_|ag_|tb_|func_|mro)"
                     r"|cannot access attribute|Invalid open file mode|Invalid buffering"
                     r"|Invalid exponent|Invalid left shift|length exceeded|length of text exceeds"
                     r"|not supported|invalid symbol name")
MISSING_NAME = re.compile(r"name '(\w+)' is not defined")


def run(code: str, options: dict[str, Any]) -> str | None:
    if not options["preamble"]:
        exec(compile(code, "<snippet>", "exec"), {"__name__": "__main__"})
        return None
    interpreter = Interpreter(use_numpy="numpy" in options["modules"], writer=sys.stdout)
    try:
        interpreter.eval(code, show_errors=False)
    except ValueError as error:
        return str(error)
    if not interpreter.error:
        return None
    first = interpreter.error[0]
    message = f"{getattr(first.exc, '__name__', 'Error')}: {first.msg}"
    missing = MISSING_NAME.search(message)
    if (first.exc is NotImplementedError or REFUSAL.search(message)
            or (missing and hasattr(builtins, missing[1]))):
        return message
    sys.exit(message)
