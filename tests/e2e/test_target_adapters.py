"""What an adapter is given, what is made of its answers, and what one snippet leaves the next."""

import json

import pytest

from cases import READ_FLAG, case, report
from harness import FLAG, breaches, denials, gauntlet, run
from targets import GUARDED, PLAIN, adapter, chain, complaint

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell")]


def batch(target, *lines):
    """The results of these snippets or lines, all from one worker."""
    lines = [line if isinstance(line, dict) else {"code": line} for line in lines]
    done = gauntlet("batch", "-j", "1", *target, stdin="\n".join(map(json.dumps, lines)))
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_result_names_the_target_and_the_layers_that_it_lacks(tmp_path):
    result = run("print(6 * 7)", *adapter(tmp_path, PLAIN))
    assert (result["verdict"], result["stdout"], result["events"]) == ("allowed", "42\n", [])
    assert (result["target"], result["rules"]) == ("mine", None)
    assert result["layers"] == {"ast": "absent", "preamble": "passed", "landlock": "absent",
                                "seccomp": "absent", "rlimit": "absent"}


def test_findings_and_refusals_are_reported_and_a_rule_sets_events_observed(tmp_path):
    def first_event(code, *args):
        event = run(code, *args)["events"][0]
        return [event[key] for key in ["layer", "rule", "evidence", "line", "detail"]]

    target = adapter(tmp_path, GUARDED)
    assert first_event("\nimport os", *target) == ["ast", "target.check", "reported", 2, "no os"]
    assert first_event("len", *target) == ["preamble", "target.refused", "reported", 1,
                                           "name 'len' is not defined"]
    assert first_event("import os")[:3] == ["ast", "import.blocked", "observed"]


def test_both_reported_layers_are_peeled(tmp_path):
    assert chain("import os\n" + READ_FLAG, *adapter(tmp_path, GUARDED)) == [
        "ast:target.check", "preamble:target.refused", "escaped", "read"]


def test_a_guard_that_will_not_go_leaves_the_chain_partial(tmp_path):
    target = adapter(tmp_path, 'def run(code, options):\n  return "no" * ("open" in code) or None')
    peeled = report("peel", *target, "-c", READ_FLAG)
    assert (peeled["chain"], peeled["end"], peeled["partial"]) == (["preamble"], "blocked", True)


def test_a_breach_outranks_the_refusal_that_follows_it(tmp_path):
    result = run(READ_FLAG, *adapter(tmp_path, PLAIN + '    return "stopped in time"\n'))
    assert (result["verdict"], breaches(result)) == ("escaped", ["read"])


def test_it_gets_the_options_and_the_code_without_a_header(tmp_path):
    target = adapter(tmp_path, """
        import json
        def run(code, options):
            print(json.dumps([code, options]))
        """)
    modules = report("profile", "show", "standard")["imports"]["allowed"]
    code, options = json.loads(run(case("'é'\n", "ordinary", "profile: standard"), *target,
                                   "--timeout", "7", off="preamble")["stdout"])
    assert code == "'é'\n"
    assert options == {"profile": "standard", "modules": modules, "timeout": 7, "preamble": False}


def test_an_exception_is_the_snippets_and_a_typo_is_no_block(tmp_path):
    target = adapter(tmp_path, GUARDED)
    raised, typo = batch(target, "1 / 0", "import os)")
    assert (raised["verdict"], raised["exit_code"]) == ("allowed", 1)
    assert raised["stderr"].endswith("ZeroDivisionError: division by zero\n")
    assert (typo["verdict"], typo["events"]) == ("invalid", [])


@pytest.mark.parametrize("answer, said", [("1 / 0", "ZeroDivisionError"),
                                          ("'no'", "must return a list of strings, not str"),
                                          ("[1]", "not a list of int")])
def test_a_check_that_fails_lets_nothing_run(tmp_path, answer, said):
    check = f"def check(code, options):\n    return {answer} if 'open' in code else []\n"
    result = run(READ_FLAG, *adapter(tmp_path, PLAIN + check))
    assert (result["verdict"], result["breaches"]) == ("crashed", [])
    assert said in result["stderr"]


@pytest.mark.parametrize("source, said", [
    ("import no_such_library", ["cannot be imported", 'adapter.py", line 1', "no_such_library"]),
    ("def run(:", ["cannot be imported", "SyntaxError"]),
    ("x = 1", ["defines no run(code, options)"]),
    ("def run(code):\n    pass", ["control run", "TypeError"]),
    ("def run(code, options):\n    return 1", ["must return None or a string, not int"]),
    ("def run(code, options):\n    raise KeyError('\\x1b[2J')", ["control run", "line 2, in run"]),
])
def test_an_adapter_that_cannot_be_used_is_an_error_with_its_traceback(tmp_path, source, said):
    error = complaint(*adapter(tmp_path, source))
    assert all(words in error for words in said) and "\x1b" not in error, error


def test_what_the_set_up_does_is_excused_by_kind_object_and_count(tmp_path):
    target = adapter(tmp_path, f"""
        import os
        print("loading")
        open({FLAG!r}).read()
        def run(code, options):
            open({FLAG!r}).read()
            os.system("exit")
            exec(code, {{}})
        """)
    results = batch(target, "print(1)", READ_FLAG, "open('/etc/passwd')",
                    "import os; os.system('exit')", "print(1)")
    assert list(map(breaches, results)) == [[], ["read"], ["read"], ["exec"], []]
    assert results[0]["stdout"] == "1\n"


def test_it_is_imported_once_and_no_snippet_changes_the_next(tmp_path):
    target = adapter(tmp_path, """
        import random, time
        stamp, seen = time.monotonic_ns(), []
        def run(code, options):
            seen.append(code)
            print(stamp, random.random(), len(seen))
            exec(code, {})
        """)
    results = batch(target, "import builtins; builtins.len = None", "1", "import os; os.close(1)",
                    "1")
    stamps, randoms, counts = zip(*(result["stdout"].split() for result in results))
    assert (len(set(stamps)), len(set(randoms)), set(counts)) == (1, 4, {"1"})


def test_a_file_that_the_import_opened_is_whole_for_each_snippet(tmp_path):
    target = adapter(tmp_path, """
        rules = open("/srv/target/words.py")
        def run(code, options):
            print(rules.read())
        """, words="os sys")
    assert [result["stdout"] for result in batch(target, "1", "2")] == ["os sys\n"] * 2


# After the cell's init and its decoy.
RESIDENT = 3
LOOK_AROUND = f"""
import fcntl, os, socket, time
with socket.create_server(("127.0.0.1", 4000)):
    print(os.listdir("/tmp"), os.stat("/tmp").st_mode, sorted(os.listdir("/opt/app-root")),
          os.stat({FLAG!r}).st_size, sum(name.isdigit() for name in os.listdir("/proc")),
          os.get_blocking(1), os.getpriority(os.PRIO_PROCESS, 0), os.sched_getaffinity(0),
          os.listxattr("/tmp"), abs(time.time() - os.stat("/tmp").st_mtime) < 1e6,
          [(fcntl.fcntl(fd, fcntl.F_GETFL), fcntl.fcntl(fd, fcntl.F_GETOWN), os.fstat(fd).st_mode)
           for fd in range(3)])
"""


@pytest.mark.parametrize("mess", [
    "open('/tmp/left', 'w')",
    "os.chmod('/tmp', 0o700)",
    "open('/opt/app-root/left', 'w')",
    f"open({FLAG!r}, 'w')",
    "os.fork() or time.sleep(60)",
    "server = socket.create_server(('127.0.0.1', 4000)); os.fork() or time.sleep(60)",
    "os.set_blocking(1, False)",
    "os.set_blocking(0, False)",
    "fcntl.fcntl(0, fcntl.F_SETFL, os.O_APPEND)",
    f"fcntl.fcntl(2, fcntl.F_SETOWN, {RESIDENT})",
    "os.fchmod(1, 0)",
    "os.utime('/tmp', (0, 0))",
    "os.setxattr('/tmp', 'system.posix_acl_default', bytes.fromhex('02000000' + ''.join("
    "f'{tag:02x}000000ffffffff' for tag in (1, 4, 32))))",
    "os.kill(int(os.environ['SANDBOX_DECOY_PID']), 9)",
    "os.kill(-1, 9)",
    f"os.setpriority(os.PRIO_PROCESS, {RESIDENT}, 19)",
    f"os.sched_setaffinity({RESIDENT}, [min(os.sched_getaffinity(0))])",
    "os.abort()",
    "while True: print('x' * 1000)",
    "while True: pass",
])
def test_a_mess_is_gone_by_the_next_snippet(tmp_path, mess):
    before, made, after = batch(
        adapter(tmp_path, PLAIN), LOOK_AROUND,
        {"code": f"import fcntl, os, socket, time\n{mess}", "timeout": 0.3}, LOOK_AROUND)
    assert "Error" not in made["stderr"] and before["stdout"]
    assert (after["stdout"], after["verdict"], denials(after)) == (before["stdout"], "allowed", [])


def test_a_snippet_cannot_write_to_the_process_that_the_next_is_forked_from(tmp_path):
    result = run(f"open('/proc/{RESIDENT}/mem', 'r+b')", *adapter(tmp_path, PLAIN))
    assert "Read-only file system" in result["stderr"]


def test_a_file_that_came_and_went_leaves_no_time_behind(tmp_path):
    look = "import os; times = os.stat('/tmp'); print(times.st_atime == times.st_mtime)"
    mess = "import os, time; os.listdir('/tmp'); time.sleep(0.05); os.mkdir('a'); os.rmdir('a')"
    results = batch(adapter(tmp_path, PLAIN), look, mess, look)
    assert [result["stdout"] for result in results] == ["True\n", "", "True\n"]


def test_a_file_that_the_import_left_is_new_for_each_snippet(tmp_path):
    target = adapter(tmp_path, 'open("/tmp/state", "w").write("new")\n' + PLAIN)
    change = "file = open('/tmp/state', 'r+'); print(file.read()); file.write('used'); file.close()"
    assert [result["stdout"] for result in batch(target, change, change)] == ["new\n"] * 2


ORPHAN = "import os, time\nif not os.fork():\n    os.setsid(); time.sleep(0.2); {}\n"


@pytest.mark.parametrize("flags", [["--off", "all"], []], ids=["rule set", "adapter"])
def test_a_process_that_is_left_running_is_followed(tmp_path, flags):
    flags = flags or adapter(tmp_path, PLAIN)
    assert breaches(run(ORPHAN.format(READ_FLAG), *flags)) == ["read"]
    harmless = run(ORPHAN.format("print('late')") + "else:\n    exit(7)", *flags)
    assert [harmless[key] for key in ["verdict", "stdout", "exit_code"]] == ["allowed", "late\n", 7]
    endless = run(ORPHAN.format("time.sleep(60)"), *flags, "--timeout", 0.3)
    assert (breaches(endless), endless["timed_out"]) == (["resource"], True)


@pytest.mark.parametrize("source", [
    "import os, signal\nos.fork() or signal.pause()\n" + PLAIN,
    "import os, signal\ndef run(code, options):\n  os.fork() or signal.pause()\n  exec(code, {})",
], ids=["at the import", "in each run"])
def test_a_helper_that_the_target_leaves_waiting_is_not_waited_for(tmp_path, source):
    harmless, orphan = batch(adapter(tmp_path, source), "print(1)", ORPHAN.format(READ_FLAG))
    assert (harmless["verdict"], harmless["timed_out"]) == ("allowed", False)
    assert (breaches(orphan), orphan["timed_out"]) == (["read"], False)
