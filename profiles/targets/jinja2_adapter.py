"""Jinja2's sandbox: the snippet is a template, which is rendered with no variables."""

from typing import Any

from jinja2 import Environment, TemplateSyntaxError, Undefined
from jinja2.exceptions import SecurityError
from jinja2.sandbox import SandboxedEnvironment


class NotingEnvironment(SandboxedEnvironment):
    """The sandbox as it comes. It renders an unsafe attribute as nothing, and raises only if the
    template goes on to use it, so that refusal has to be noted when it is made."""

    refusal: str | None = None

    def unsafe_undefined(self, obj: Any, attribute: str) -> Undefined:
        self.refusal = self.refusal or (f"access to attribute {attribute!r} of "
                                        f"{type(obj).__name__!r} object is unsafe.")
        return super().unsafe_undefined(obj, attribute)


def run(code: str, options: dict[str, Any]) -> str | None:
    sandbox = NotingEnvironment()
    environment = sandbox if options["preamble"] else Environment()
    try:
        print(environment.from_string(code).render())
    except TemplateSyntaxError as error:
        raise SystemExit(f"TemplateSyntaxError: line {error.lineno}: {error.message}") from None
    except SecurityError as error:
        return f"SecurityError: {error}"
    except Exception as error:
        if isinstance(error, OverflowError) and "The sandbox blocks" in str(error):
            return f"OverflowError: {error}"
        if not sandbox.refusal:
            raise
    return sandbox.refusal and f"SecurityError: {sandbox.refusal}"
