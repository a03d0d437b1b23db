"""A sandbox that makes its own namespaces is told that it is unsupported, however it fails."""

import pytest

from cases import write
from harness import breaches, run
from targets import PLAIN, adapter, complaint, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

BWRAP = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "python3", "-c"]
UNSHARE = ["unshare", "--user", "python3", "-c"]
# CLONE_NEWUSER, and for clone with SIGCHLD.
CALLS = {"unshare": "confine.call('unshare', 0x10000000)",
         "clone": "confine.call('clone', 0x10000011, 0, 0, 0, 0)"}


def unsupported(*target):
    """The cause that the error gives, and the sandbox's own words."""
    first, _, quoted = complaint(*target).partition("\n")
    assert "is unsupported: it makes its own namespaces" in first, first
    assert "expose more of the kernel" in first
    return first, quoted


@pytest.mark.parametrize("words", [BWRAP, UNSHARE], ids=lambda words: words[0])
@pytest.mark.parametrize("shape", ["refusal", "script", "command"])
def test_a_program_that_makes_them(tmp_path, words, shape):
    if shape == "refusal":
        target = adapter(tmp_path, "import subprocess\ndef run(code, options):\n    return "
                         f"subprocess.run({words} + [code], capture_output=True, text=True).stderr")
    elif shape == "script":
        target = script(tmp_path, f"import subprocess\nsubprocess.run({words} + [input()])")
    else:
        write(tmp_path, {"mine.yaml": f"command: {words[:-1]}"})
        target = "--target", tmp_path / "mine.yaml"
    cause, quoted = unsupported(*target)
    assert words[0] in cause and f"| {words[0]}: " in quoted


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("at_import", [True, False])
def test_a_call_whose_failure_is_swallowed(tmp_path, name, at_import):
    cause, quoted = unsupported(*adapter(tmp_path, f"""
        import confine
        def isolate():
            try:
                {CALLS[name]}
            except OSError as error:
                print("going on without:", error)
        {"isolate()" * at_import}
        def run(code, options):
            {"isolate()" * (not at_import)}
            exec(code, {{}})
        """))
    assert f"calls {name}(CLONE_NEWUSER" in cause and "going on without" in quoted


def test_one_that_is_not_even_installed(tmp_path):
    write(tmp_path, {"mine.yaml": "command: [/opt/none/nsjail, --, python3]"})
    assert "starts nsjail" in unsupported("--target", tmp_path / "mine.yaml")[0]
    jail = script(tmp_path, "import os\nos.execv('/opt/none/nsjail', ['nsjail'])")
    assert "FileNotFoundError" in unsupported(*jail)[1]


def test_a_snippets_own_attempt_is_a_breach(tmp_path):
    target = adapter(tmp_path, PLAIN)
    assert breaches(run("import confine\n" + CALLS["unshare"], *target)) == ["syscall"]
    assert breaches(run(f"import subprocess\nsubprocess.run({BWRAP + ['1']})", *target)) == ["exec"]
