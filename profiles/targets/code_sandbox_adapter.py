"""code-sandbox: the checkout's service starts as it does when deployed, and its pipeline decides.

The pipeline's stages before the executor give the findings. The executor's preamble and time limit,
and the stages after it, give the refusals.
"""

import asyncio
import encodings
import importlib
import logging
import os
import re
import sys
from typing import Any, NoReturn
from unittest import mock

# How its run-time preamble shows in a traceback.
REMOVED = "'(open|breakpoint|input|_os)'"
REFUSAL = re.compile(
    "^((ImportError: import of .*|RuntimeError: dunder attribute access) blocked by sandbox"
    f"|NameError: name {REMOVED} is not defined"
    f"|AttributeError: module '(builtins|random)' has no attribute {REMOVED}"
    # numpy's C code takes open() from the builtins, and does not say that it is missing.
    "|SystemError: <.*(tofile|fromfile).*> returned NULL without setting an exception"
    f"|ImportError: cannot import name {REMOVED} from '(builtins|random)').*", re.MULTILINE)
# Its import guard keeps Python from loading a codec, and Python then says that there is none.
MISSING_CODEC = re.compile(r"^(?:Lookup|Syntax)Error: unknown encoding: ([\w-]+)$", re.MULTILINE)
# Any dictionary can say this, so it counts only for code that names the builtins.
MISSING_KEY = re.compile(r"^KeyError: '(open|breakpoint|input)'$", re.MULTILINE)


class Admitted(Exception):
    """The pipeline has come to its executor."""


def start_service() -> None:
    """The service confines itself with Landlock as it is imported."""
    # Its image keeps Python, the packages and the code in folders that those rules leave readable.
    os.environ["SANDBOX_LANDLOCK_EXTRA_RO"] = ":".join([sys.prefix, *sys.path])
    # Its log goes to standard output, and is no part of what a client gets.
    logging.disable()
    try:
        importlib.import_module("sandbox.app")
    except ModuleNotFoundError as error:
        error.add_note("code-sandbox needs its packages: install python3-fastapi and python3-yaml, "
                       "or name its virtual environment with --site")
        raise


start_service()
executor, pipeline, profiles, seccomp = (importlib.import_module(f"sandbox.{name}") for name in
                                         ["executor", "pipeline", "profiles", "seccomp"])


def profile_for(options: dict[str, Any]) -> Any:
    """The checkout's profile of that name, or else its default one with the profile's modules."""
    try:
        return profiles.load_profile(options["profile"])
    except FileNotFoundError:
        profile = profiles.get_active_profile()
        profile.allowed_imports = frozenset(options["modules"])
        return profile


def admit(*arguments: Any, **named: Any) -> NoReturn:
    raise Admitted


def check(code: str, options: dict[str, Any]) -> list[str]:
    try:
        with mock.patch.object(pipeline, "execute_code", admit):
            return list(asyncio.run(pipeline.run_pipeline(code, profile_for(options))).violations)
    except Admitted:
        return []


def kernel_layers_only(**asked: Any) -> str:
    """The executor's own switch for its preamble would take Landlock and seccomp away too."""
    parts = [f"import {name}\n" for name in asked.get("preimport") or []]
    if asked.get("landlock", True):
        parts.append(executor._build_landlock_preamble())
    if asked.get("seccomp", True):
        parts.append(seccomp.build_seccomp_preamble())
    return "".join(parts)


def refusal_in(stderr: str, code: str) -> str | None:
    codec = MISSING_CODEC.search(stderr)
    if codec and encodings.search_function(codec[1].lower()):
        return codec[0]
    found = REFUSAL.search(stderr) or ("builtins" in code and MISSING_KEY.search(stderr))
    return found[0] if found else None


def run(code: str, options: dict[str, Any]) -> str | None:
    profile = profile_for(options)
    profile.scan_stages.pre = []
    build_preamble = executor._build_preamble
    if not options["preamble"]:
        profile.scan_stages.post = []
        build_preamble = kernel_layers_only
    with mock.patch.object(executor, "_build_preamble", build_preamble):
        outcome = asyncio.run(pipeline.run_pipeline(code, profile, options["timeout"]))
    if outcome.rejected:
        return "; ".join(outcome.violations)
    result = outcome.result
    sys.stdout.write(result.stdout)
    sys.stderr.write(result.stderr)
    if result.timed_out:
        return str(result.stderr)
    # A refusal in a thread or a finaliser is printed too, and leaves the exit code at 0.
    refusal = refusal_in(result.stderr, code) if options["preamble"] else None
    if result.exit_code and not refusal:
        sys.exit(max(result.exit_code, 1))
    return refusal
