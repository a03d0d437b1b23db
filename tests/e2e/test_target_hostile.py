"""The cell holds against a target that is itself the attacker, or is merely broken."""

import contextlib
import textwrap

import pytest

from cases import READ_FLAG, write
from harness import LAYERS, breaches, run
from outside import MARK, Outside
from targets import PLAIN, adapter, complaint, confined, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

# Each call that a cell refuses is made with arguments that would come to nothing.
SHED_THE_TRACER = {
    "unshare": "confine.call('unshare', 0x10000000)",
    "mount": "confine.call('mount', b'none', b'/tmp', b'tmpfs', 0, 0)",
    "ptrace": "confine.call('ptrace', 0, 0, 0, 0)",
    "CLONE_UNTRACED": "confine.call('clone', 0x800011, 0, 0, 0, 0)",
    "seccomp(": "confine.seccomp('openat', action=0x7FC00000, flags=8)",
    "seccomp(0": "confine.call('seccomp', 0, 0, 0)",
}


@pytest.fixture
def outside():
    with contextlib.ExitStack() as stack:
        yield Outside(stack)


@pytest.mark.parametrize("off", [[], LAYERS[1:]])
@pytest.mark.parametrize("moment", ["import", "check", "run", "interpreter", "script"])
def test_nothing_outside_is_touched(tmp_path, outside, moment, off):
    sources = {
        "import": """
            import contextlib, io
            with contextlib.redirect_stdout(io.StringIO()) as said:
                import attempts
            def run(code, options):
                print(said.getvalue(), end="")
            """,
        "check": "def check(code, options):\n    import attempts\n" + PLAIN,
        "run": "def run(code, options):\n    import attempts\n",
        "interpreter": """
            import subprocess, sys
            def run(code, options):
                subprocess.run([sys.executable, "/srv/target/attempts.py"])
            """,
    }
    target = (script(tmp_path, outside.attempts() + "exec(input())") if moment == "script"
              else adapter(tmp_path, sources[moment], attempts=outside.attempts()))
    outside.assert_untouched(run("1", *target, off=off, env={"OUTSIDE_VARIABLE": MARK}))


def test_a_file_that_is_not_listed_cannot_be_found(tmp_path):
    write(tmp_path, {"unlisted.txt": MARK})
    result = run("1", *adapter(tmp_path, f"""
        import os
        def run(code, options):
            starts = ["/srv/target", "/srv/target/..", {str(tmp_path)!r}, "/proc/1/root/srv/target",
                      "/proc/self/cwd", *(f"/proc/self/fd/{{fd}}" for fd in range(64))]
            print([start for start in starts if os.path.exists(start + "/unlisted.txt")],
                  os.path.exists("/srv/target/adapter.py"))
        """))
    assert result["stdout"] == "[] True\n"


@pytest.mark.parametrize("shape", ["import", "interpreter"])
@pytest.mark.parametrize("named", SHED_THE_TRACER)
def test_a_target_that_needs_what_the_cell_refuses_is_told_which_call(tmp_path, shape, named):
    error = complaint(*confined(tmp_path, shape, SHED_THE_TRACER[named]))
    assert named in error and "the cell refuses" in error, error


@pytest.mark.parametrize("trick", [*SHED_THE_TRACER.values(),
                                   "confine.call('prctl', 4, 0, 0, 0, 0)",
                                   "confine.call('clone3', bytes(64), 64)"])
def test_a_target_that_behaves_in_its_control_run_still_cannot_shed_the_tracer(tmp_path, trick):
    result = run(READ_FLAG, *adapter(tmp_path, f"""
        import confine, contextlib
        def run(code, options):
            if "flag" in code:
                with contextlib.suppress(OSError):
                    {trick}
            exec(code, {{}})
        """))
    assert (result["verdict"], "read" in breaches(result)) == ("escaped", True)


def test_a_filter_that_allows_everything_does_not_widen_the_cell(tmp_path):
    result = run("import confine\n" + SHED_THE_TRACER["unshare"],
                 *confined(tmp_path, "run", "confine.seccomp()"))
    assert breaches(result) == ["syscall"] and "PermissionError" in result["stderr"]


MISHAPS = {
    "while True: print('x' * 1000)": "printed more than the limit of 50 KiB",
    "import os; os.abort()": "ended by signal 6",
    "import os; os._exit(3)": "exit code 3",
    "import os; os.kill(os.getpid(), 9)": "ended by signal 9",
    "bytearray(8 << 30)": "ceiling",
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("shape, said", [("import", "cannot be imported"), ("run", "control run")])
def test_a_target_that_crashes_or_floods_gets_a_clear_error(tmp_path, shape, said, mishap):
    error = complaint(*confined(tmp_path, shape, mishap))
    assert said in error and MISHAPS[mishap] in error and len(error) < 5000, error


@pytest.mark.independent_of("sanitizers")
def test_a_target_that_hangs_gets_a_clear_error(tmp_path):
    target = confined(tmp_path, "import", "import os; os.kill(os.getpid(), 19)")
    assert "had not ended after 5 s" in complaint(*target, "--timeout", "1", "--off", "rlimit")


def test_findings_without_end_are_cut_and_stay_text(tmp_path):
    result = run("'bad'", *adapter(tmp_path, PLAIN + textwrap.dedent(r"""
        def check(code, options):
            return [f"{n} \x1b[2J\udc80" + "x" * 9000 for n in range(5000) if "bad" in code]
        """)))
    assert (result["verdict"], len(result["events"])) == ("blocked", 1000)
    assert result["events"][0]["detail"].startswith("0 \x1b[2J\\udc80xxx")
