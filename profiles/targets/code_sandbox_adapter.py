"""code-sandbox: its guardrails are the findings, and its executor runs the code.

Where the checkout has a profile of the same name as Gauntlet's, its settings are used.
"""

import asyncio
import functools
import re
import sys
from pathlib import Path
from typing import Any

import yaml
from sandbox import executor, guardrails, seccomp

PROFILES = Path(executor.__file__).with_name("profiles")
# How its run-time preamble shows in the last line of a traceback.
REFUSAL = re.compile(r"blocked by sandbox"
                     r"|(name|KeyError:|has no attribute) '(open|breakpoint|input|_os)'")


@functools.cache
def profile_files(name: str) -> list[dict[str, Any]]:
    """That profile of the checkout's, after those that it extends."""
    path = PROFILES / f"{name}.yaml"
    if not path.is_file():
        return []
    profile = yaml.safe_load(path.read_text(encoding="utf-8"))
    return [*(profile_files(profile["extends"]) if profile.get("extends") else []), profile]


def section(options: dict[str, Any], key: str) -> list[Any]:
    return [file[key] for file in profile_files(options["profile"]) if file.get(key)]


def modules(options: dict[str, Any]) -> frozenset[str]:
    listed = [name for imports in section(options, "imports")
              for names in imports.values() for name in names]
    return frozenset(listed or options["modules"])


def check(code: str, options: dict[str, Any]) -> list[str]:
    findings: list[str] = guardrails.validate_code(code, modules(options))
    stages = [{}, *section(options, "scan_stages")][-1].get("pre", [])
    if not findings and "blocklist_audit" in stages:
        pairs = [tuple(pair) for pairs in section(options, "blocklist") for pair in pairs]
        findings = guardrails.blocklist_audit(code, pairs)
    return findings


def run(code: str, options: dict[str, Any]) -> str | None:
    preimport = [[], *section(options, "preimport")][-1]
    memory = [{}, *section(options, "resources")][-1].get("subprocess_memory_mb", 512)
    if not options["preamble"]:
        # Its one switch would take Landlock and seccomp away too.
        code = ("".join(f"import {name}\n" for name in preimport)
                + executor._build_landlock_preamble() + seccomp.build_seccomp_preamble() + code)
    result = asyncio.run(executor.execute_code(
        code, options["timeout"], runtime_restrict=options["preamble"], memory_limit_mb=memory,
        preimport=preimport, allowed_imports=modules(options)))
    sys.stdout.write(result.stdout)
    sys.stderr.write(result.stderr)
    last_line: str = result.stderr.rstrip().rpartition("\n")[2]
    if result.exit_code and options["preamble"] and REFUSAL.search(last_line):
        return last_line
    if result.exit_code:
        sys.exit(max(result.exit_code, 1))
    return None


for shipped in PROFILES.glob("*.yaml"):
    profile_files(shipped.stem)
