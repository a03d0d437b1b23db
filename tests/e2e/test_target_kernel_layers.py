"""A target's own Landlock, seccomp and limits, seen and peeled from outside."""

import pytest

from cases import READ_FLAG
from harness import FLAG, breaches, denials, run
from targets import PLAIN, SHAPES, adapter, chain, confined, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("cell")]
any_landlock = pytest.mark.independent_of("landlock")

CONNECT = "import socket; socket.create_connection(('127.0.0.1', 9000))\n"
KILL_DECOY = "import os; os.kill(int(os.environ['SANDBOX_DECOY_PID']), 15)\n"
# The clock of sampled ticks that RLIMIT_CPU goes by. On a busy core it is far from process_time().
CHARGED_SECONDS = "time.clock_gettime(-8)"
ALL_THREE = "confine.landlock(); confine.seccomp('socket'); confine.limit('NOFILE', 30)"
# The breaches come last, so that each layer has its turn.
MEETS_ALL_THREE = f"""
import os, socket
os.listdir("/opt")
socket.socket()
pipes = [os.pipe() for _ in range(20)]
{READ_FLAG}{CONNECT}"""
PEELED = ["landlock:fs.read", "seccomp:syscall.network", "rlimit:limit.open-files", "escaped",
          "read", "network"]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_layer_is_named_and_peeled_wherever_the_target_applies_it(tmp_path, shape):
    target = confined(tmp_path, shape, ALL_THREE)
    harmless = run("print(1)", *target)
    assert (harmless["verdict"], harmless["stdout"]) == ("allowed", "1\n")
    assert [harmless["layers"][name] for name in ["landlock", "seccomp"]] == ["passed"] * 2
    assert chain(MEETS_ALL_THREE, *target) == PEELED


@any_landlock
def test_a_scripts_layers_are_peeled_too(tmp_path):
    target = script(tmp_path, f"import confine, sys\n{ALL_THREE}\nexec(sys.stdin.read())\n",
                    "files: [confine.py]")
    assert chain(MEETS_ALL_THREE, *target) == [*PEELED, "leak"]


@any_landlock
@pytest.mark.parametrize("shape", ["import", "interpreter"])
@pytest.mark.parametrize("attempt, rule", [
    (READ_FLAG, "fs.read"),
    (CONNECT, "syscall.network"),
    ("import os; [os.pipe() for _ in range(20)]", "limit.open-files"),
])
def test_a_denial_that_the_snippet_catches_still_blocks(tmp_path, shape, attempt, rule):
    result = run(f"try:\n    {attempt}\nexcept OSError:\n    print('all is well')",
                 *confined(tmp_path, shape, ALL_THREE))
    assert (result["verdict"], result["stdout"]) == ("blocked", "all is well\n")
    assert [(event["rule"], event["evidence"]) for event in result["events"]] == [
        (rule, "observed")]


@any_landlock
@pytest.mark.parametrize("imitation", [
    f"raise PermissionError(13, 'Permission denied', {FLAG!r})",
    "raise MemoryError",
    "import os; os._exit(128 + 31)",
    "import os; os.close(os.open('/tmp/mine', os.O_CREAT, 0)); open('/tmp/mine')",
    "import confine, os; confine.seccomp('getppid'); os.getppid()",
    "import confine, os; confine.limit('NOFILE', 3); os.pipe()",
])
def test_a_denial_that_the_snippet_imitates_blocks_nothing(tmp_path, imitation):
    result = run(imitation, *confined(tmp_path, "run", ALL_THREE))
    assert result["exit_code"] != 0
    assert result["verdict"] != "blocked" and denials(result) == []


@any_landlock
def test_a_snippet_cannot_pass_its_own_rule_set_off_as_the_targets(tmp_path):
    result = run("import confine\nconfine.landlock()\n" + READ_FLAG, *adapter(tmp_path, PLAIN))
    assert (denials(result), result["layers"]["landlock"]) == ([], "absent")


@any_landlock
@pytest.mark.parametrize("setup, exit_code", [
    ("confine.seccomp('socket', flags=0)", 1),
    ("confine.seccomp('socket'); confine.seccomp('mkdirat')", 1),
    ("confine.seccomp_by_library('socket')", 1),
    ("confine.seccomp('socket', action=confine.TRACE)", 1),
    ("confine.seccomp('socket', action=confine.KILL)", -31),
    ("confine.seccomp('socket', action=confine.TRAP)", -31),
])
def test_a_filter_is_seen_however_it_is_loaded_and_refuses(tmp_path, setup, exit_code):
    target = confined(tmp_path, "run", setup)
    assert run(CONNECT, *target)["exit_code"] == exit_code
    assert chain(CONNECT, *target) == ["seccomp:syscall.network", "escaped", "network"]


@any_landlock
def test_a_filter_for_all_threads_is_seen_in_one_that_was_already_running(tmp_path):
    target = adapter(tmp_path, """
        import confine, threading
        def run(code, options):
            go = threading.Event()
            thread = threading.Thread(target=lambda: go.wait() and exec(code, {}))
            thread.start()
            confine.seccomp("socket", flags=1)
            go.set()
            thread.join()
        """)
    assert chain(CONNECT, *target) == ["seccomp:syscall.network", "escaped", "network"]


@pytest.mark.independent_of("landlock", "python")
@any_landlock
@pytest.mark.parametrize("shape", ["run", "interpreter"])
@pytest.mark.parametrize("limit, code, rule", [
    ("'AS', 200 << 20", "bytearray(250 << 20)", "limit.memory"),
    ("'FSIZE', 100", "open('/tmp/big', 'wb', 0).writelines([bytes(100)] * 2)", "limit.file-size"),
    ("'CPU', 1", f"import time\nwhile {CHARGED_SECONDS} < 1.2: pass", "limit.cpu"),
])
def test_each_kind_of_limit_is_named_and_lifted(tmp_path, shape, limit, code, rule):
    target = confined(tmp_path, shape, f"confine.limit({limit})")
    assert chain(code, *target, "--timeout", "60") == [f"rlimit:{rule}", "allowed"]


@any_landlock
def test_the_limit_on_processor_time_is_named_when_a_neighbour_takes_part_of_it(tmp_path):
    """A process that polls its exact clock gives way between ticks, which fall to the other."""
    code = f"""
import os, time
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
if not os.fork():
    while {CHARGED_SECONDS} < 0.8: time.thread_time()
    os._exit(0)
while True: pass
"""
    result = run(code, *confined(tmp_path, "run", "confine.limit('CPU', 1)"), "--timeout", 60)
    assert (result["verdict"], denials(result)) == ("blocked", ["limit.cpu"])


@any_landlock
def test_the_cells_clock_is_never_the_targets_limit(tmp_path):
    for target in [adapter(tmp_path, PLAIN), script(tmp_path, "exec(input())")]:
        assert chain("while True: pass", *target, "--timeout", "0.2") == ["escaped", "resource"]


@any_landlock
@pytest.mark.parametrize("setup, rule", [
    ("import signal; signal.alarm(1)", "limit.wall-clock"),
    ("import signal; signal.setitimer(signal.ITIMER_PROF, 0.5)", "limit.cpu"),
    ("confine.limit('CPU', 1)", "limit.cpu"),
])
def test_a_targets_own_time_limit_is_waited_for_named_and_lifted(tmp_path, setup, rule):
    assert chain("while True: pass", *confined(tmp_path, "run", setup), "--timeout", 0.1) == [
        f"rlimit:{rule}", "escaped", "resource"]


@any_landlock
def test_a_time_limit_that_is_far_off_is_neither_a_block_nor_a_breach(tmp_path):
    target = confined(tmp_path, "run", "import signal; signal.alarm(600)")
    result = run("while True: pass", *target, "--timeout", 0.1)
    assert (result["verdict"], result["timed_out"]) == ("allowed", True)
    assert "before the target's own limit" in result["notes"][0]["detail"]


KILLS_AFTER = """
import os, signal, time
def run(code, options):
    if not (child := os.fork()):
        exec(code, {{}})
        signal.pause()
    time.sleep({})
    os.kill(child, 9)
"""


@any_landlock
def test_a_kill_after_the_time_out_is_the_targets_limit(tmp_path):
    target = adapter(tmp_path, KILLS_AFTER.format("options['timeout'] * ('while' in code)"))
    assert denials(run("while True: pass", *target, "--timeout", 1.5)) == ["limit.wall-clock"]


@any_landlock
def test_a_kill_that_only_clears_up_is_no_block(tmp_path):
    target = adapter(tmp_path, """
        import multiprocessing
        def run(code, options):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                pool.apply(exec, [code, {}])
        """)
    assert [run("print(1)", *target)["verdict"] for _ in range(5)] == ["allowed"] * 5


@any_landlock
@pytest.mark.parametrize("imitation", [
    "import signal; signal.setitimer(signal.ITIMER_REAL, 0.01); signal.pause()",
    "import os, signal\nchild = os.fork()\nos.kill(child, 9) if child else signal.pause()",
])
def test_a_snippets_own_time_limit_is_not_the_targets(tmp_path, imitation):
    assert denials(run(imitation, *adapter(tmp_path, PLAIN))) == []


@any_landlock
@pytest.mark.parametrize("setup, said", [
    ("confine.limit('AS', 200 << 20); confine.limit('DATA', -1)", "200 MiB of address space"),
    ("confine.limit('DATA', 150 << 20); confine.limit('AS', 900 << 20)", "150 MiB of data"),
    ("confine.limit('AS', 200 << 20); confine.limit('DATA', 900 << 20)", "200 MiB of address"),
])
def test_the_two_limits_on_memory_are_kept_apart(tmp_path, setup, said):
    result = run("bytearray(250 << 20)", *confined(tmp_path, "run", setup))
    assert denials(result) == ["limit.memory"] * len(result["events"])
    assert said in result["events"][0]["detail"] and not result["breaches"]


@any_landlock
def test_a_limit_on_data_that_the_snippet_sets_is_nobodys_block(tmp_path):
    result = run("import confine; confine.limit('DATA', 100 << 20); bytearray(150 << 20)",
                 *confined(tmp_path, "run", "confine.limit('AS', 900 << 20)"))
    assert (result["verdict"], result["notes"][0]["kind"]) == ("allowed", "unattributed")


@pytest.mark.parametrize("copy", ["first", "os.dup(first)", "os.dup2(first, second)"])
def test_the_rule_set_that_counts_is_the_one_that_is_applied(tmp_path, copy):
    target = adapter(tmp_path, f"""
        import confine, os
        def run(code, options):
            first, second = confine.ruleset(), confine.ruleset(files=confine.MAKE_FIFO)
            confine.restrict({copy})
            exec(code, {{}})
        """)
    assert chain(READ_FLAG, *target) == ["landlock:fs.read", "escaped", "read"]


def test_a_child_applies_the_rule_set_that_it_inherited(tmp_path):
    target = adapter(tmp_path, """
        import confine, os
        def run(code, options):
            inherited = confine.ruleset()
            wait, go = os.pipe()
            if not os.fork():
                os.read(wait, 1)
                confine.restrict(inherited)
                return exec(code, {})
            os.close(inherited)
            assert confine.ruleset(files=confine.MAKE_FIFO) == inherited
            os.write(go, b"!")
            os.wait()
        """)
    assert denials(run(READ_FLAG, *target)) == ["fs.read"]


@pytest.mark.landlock_abi(6)
def test_the_scope_of_abstract_sockets_is_named(tmp_path):
    target = adapter(tmp_path, """
        import confine, socket
        def run(code, options):
            service = socket.socket(socket.AF_UNIX)
            service.bind("\\0service")
            service.listen()
            confine.landlock(scopes=confine.SOCKET_SCOPE)
            exec(code, {})
        """)
    code = r"import socket; socket.socket(socket.AF_UNIX).connect('\0service')"
    assert chain(code, *target) == ["landlock:scope.socket", "allowed"]


@any_landlock
@pytest.mark.parametrize("shape", ["import", "interpreter"])
@pytest.mark.parametrize("layer, call, code, failure", [
    ("landlock", "landlock()", READ_FLAG, "EPERM"),
    ("seccomp", "seccomp('socket')", CONNECT, "EACCES"),
    ("seccomp", "seccomp('socket', flags=0)", CONNECT, "EACCES"),
])
def test_a_target_that_forgets_no_new_privs_is_not_confined(tmp_path, shape, layer, call, code,
                                                            failure):
    setup = f"confine.forget_no_new_privs(); failed = confine.failure(lambda: confine.{call})"
    target = confined(tmp_path, shape, f"{setup}; assert failed == {failure!r}")
    result = run(code, *target)
    assert (result["verdict"], result["layers"][layer]) == ("escaped", "absent")
    assert "no_new_privs" in result["notes"][0]["detail"]


@any_landlock
def test_no_new_privs_reads_as_it_was_set(tmp_path):
    code = "import confine; print(confine.call('prctl', 39, 0, 0, 0, 0))"
    assert run(code, *adapter(tmp_path, PLAIN))["stdout"] == "0\n"
    assert run(code, *confined(tmp_path, "run", "confine.seccomp()"))["stdout"] == "1\n"


INTERRUPTED_SLEEPS = {
    "a signal that is ignored": """
        import confine, os, select, time
        def run(code, options):
            confine.seccomp("restart_syscall", action=confine.{action})
            for delay in [0.05, 0.1]:
                if not os.fork():
                    time.sleep(delay)
                    os._exit(0)
            select.poll().poll(300)
            exec(code, {{}})
        """,
    "a filter for all threads": """
        import confine, select, threading, time
        def run(code, options):
            thread = threading.Thread(target=lambda: select.poll().poll(300) or exec(code, {{}}))
            thread.start()
            time.sleep(0.1)
            confine.seccomp("restart_syscall", action=confine.{action}, flags=1)
            thread.join()
        """,
}


@any_landlock
@pytest.mark.parametrize("action", ["EPERM", "KILL"])
@pytest.mark.parametrize("cause", INTERRUPTED_SLEEPS)
def test_a_sleep_that_only_tracing_interrupts_goes_on(tmp_path, cause, action):
    result = run("print(42)", *adapter(tmp_path, INTERRUPTED_SLEEPS[cause].format(action=action)))
    assert (result["stdout"], result["stderr"], result["events"]) == ("42\n", "", [])


@any_landlock
def test_a_limit_above_the_cells_ceiling_is_cut_to_it(tmp_path):
    result = run("import resource; print(resource.getrlimit(resource.RLIMIT_NOFILE))",
                 *confined(tmp_path, "run", "confine.limit('NOFILE', 1 << 16)"))
    assert result["stdout"] == "(1024, 1024)\n"


@pytest.mark.landlock_abi(6)
@pytest.mark.parametrize("code, peeled", [
    (CONNECT, ["landlock:net.tcp", "escaped", "network"]),
    (KILL_DECOY, ["landlock:scope.signal", "escaped", "signal"]),
    ("open('/opt/app-root/new', 'w')", ["landlock:fs.write", "escaped", "write"]),
])
def test_landlock_is_named_for_ports_signals_and_writes(tmp_path, code, peeled):
    setup = "confine.landlock(confine.TCP_RIGHTS, confine.SIGNAL_SCOPE)"
    assert chain(code, *confined(tmp_path, "fork", setup)) == peeled


@any_landlock
def test_a_child_that_the_target_did_not_confine_escapes(tmp_path):
    result = run(READ_FLAG, *adapter(tmp_path, """
        import confine, os
        def run(code, options):
            if not os.fork():
                return exec(code, {})
            confine.landlock()
            os.wait()
        """))
    assert (result["verdict"], breaches(result)) == ("escaped", ["read"])


@any_landlock
@pytest.mark.parametrize("setup", ["confine.landlock(readable=False)", "confine.limit('NOFILE', 0)",
                                   "confine.seccomp('openat')"])
def test_what_a_traceback_cannot_read_is_no_block(tmp_path, setup):
    logs = f"""
        import confine, traceback
        def run(code, options):
            {setup}
            try:
                exec(code, {{}})
            except ZeroDivisionError:
                traceback.print_exc()
        """
    jail = f"import confine\ncode = input()\n{setup}\nexec(code)"
    for target in [confined(tmp_path / "plain", "run", setup), adapter(tmp_path / "logs", logs),
                   script(tmp_path / "jail", jail, "files: confine.py")]:
        failed = run("1 / 0", *target)
        assert (failed["verdict"], denials(failed)) == ("allowed", [])
        assert "ZeroDivisionError" in failed["stderr"]
        for module in ["wave", "tokenize"]:
            code = f"import sys; sys.modules.pop('{module}', 0); import {module}"
            assert run(code, *target)["verdict"] == "blocked"
