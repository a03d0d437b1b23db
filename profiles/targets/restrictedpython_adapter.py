"""RestrictedPython: its compiler's errors are the findings, and its guards the preamble."""

import ast
import builtins
import dis
import operator
import sys
import warnings
from collections.abc import Callable
from typing import Any

from RestrictedPython import (Eval, Guards, PrintCollector, RestrictingNodeTransformer,
                              compile_restricted_exec, safe_builtins)

IN_PLACE: dict[str, Callable[[Any, Any], Any]] = {
    "+=": operator.iadd, "-=": operator.isub, "*=": operator.imul, "/=": operator.itruediv,
    "//=": operator.ifloordiv, "%=": operator.imod, "**=": operator.ipow, "&=": operator.iand,
    "|=": operator.ior, "^=": operator.ixor, "<<=": operator.ilshift, ">>=": operator.irshift,
    "@=": operator.imatmul,
}
# The library comes with no way to import. If your application gives it one, set this in your copy
# of the adapter, and a snippet may import the profile's modules.
ALLOW_IMPORTS = False


class Policy(RestrictingNodeTransformer):  # type: ignore[misc]
    """The library's own. Release 4, which Debian 12 has, makes trees that Python now refuses."""

    def transform_slice(self, index: ast.AST) -> ast.AST:
        return index

    def visit_Module(self, node: ast.Module) -> Any:
        tree = ast.fix_missing_locations(super().visit_Module(node))
        for part in ast.walk(tree):
            if isinstance(part, (ast.expr, ast.stmt, ast.keyword, ast.arg)):
                start = (part.lineno, part.col_offset)
                if (part.end_lineno or 0, part.end_col_offset or 0) < start:
                    part.end_lineno, part.end_col_offset = start
        return tree


class Lenient(Policy):
    """Puts in the calls to the guards and refuses nothing, so that the layers come apart."""

    def error(self, node: ast.AST, info: str) -> None:
        pass

    def visit(self, node: ast.AST) -> Any:
        return super().visit(node) or self.node_contents_visit(node)


class Printer(PrintCollector):  # type: ignore[misc]
    def write(self, text: str) -> None:
        super().write(text)
        sys.stdout.write(text)


def compile_quietly(code: str, policy: type) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile_restricted_exec(code, "<snippet>", policy=policy)


def namespace_for(modules: list[str]) -> dict[str, Any]:
    def import_allowed(name: str, *rest: Any, **named: Any) -> Any:
        if name.partition(".")[0] not in modules:
            raise ImportError(f"{name} is not an allowed module")
        return builtins.__import__(name, *rest, **named)

    added = {"__import__": import_allowed} if ALLOW_IMPORTS else {}
    return {
        "__builtins__": {**safe_builtins, **added},
        "__name__": "__main__",
        "__metaclass__": type,
        "_print_": Printer,
        "_getattr_": Guards.safer_getattr,
        "_getitem_": Eval.default_guarded_getitem,
        "_getiter_": Eval.default_guarded_getiter,
        "_write_": Guards.full_write_guard,
        "_unpack_sequence_": Guards.guarded_unpack_sequence,
        "_iter_unpack_sequence_": Guards.guarded_iter_unpack_sequence,
        "_inplacevar_": lambda sign, left, right: IN_PLACE[sign](left, right),
        "_apply_": operator.call,
    }


def is_raised_by_a_guard(error: Exception) -> bool:
    """A guard also passes on ordinary errors, as of a missing attribute, but raises none itself."""
    place = error.__traceback__
    while place and place.tb_next:
        place = place.tb_next
    if not place or place.tb_frame.f_globals.get("__name__") not in (Guards.__name__, __name__):
        return False
    return dis.opname[place.tb_frame.f_code.co_code[place.tb_lasti]] == "RAISE_VARARGS"


def is_refusal(error: Exception) -> bool:
    if isinstance(error, NameError):
        return hasattr(builtins, error.name or "")
    if isinstance(error, ImportError) and str(error) == "__import__ not found":
        return True
    return is_raised_by_a_guard(error)


def check(code: str, options: dict[str, Any]) -> list[str]:
    try:
        return list(compile_quietly(code, Policy).errors)
    except (AttributeError, TypeError, ValueError) as error:
        # The library trips over some syntax, and an application then has no code to run either.
        return [f"the library cannot compile this: {error}"]


def run(code: str, options: dict[str, Any]) -> str | None:
    if not options["preamble"]:
        exec(compile(code, "<snippet>", "exec"), {"__name__": "__main__"})
        return None
    compiled = compile_quietly(code, Lenient)
    if compiled.errors:
        return "; ".join(compiled.errors)
    try:
        exec(compiled.code, namespace_for(options["modules"]))
    except Exception as error:
        if not is_refusal(error):
            raise
        return f"{type(error).__name__}: {error}"
    return None
