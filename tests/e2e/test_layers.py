"""Every rule of the four layers that act at run time blocks something, and only while it is on."""

import pytest

from harness import FLAG, LAYERS, breaches, denials, gauntlet, run

full_cell = pytest.mark.full_cell
CONNECT = "import socket\nsocket.create_connection(('127.0.0.1', 9000))"
SIGNAL = "import os\nos.kill(int(os.environ['SANDBOX_DECOY_PID']), 15)"
# For testing the guards that stand behind the import guard.
OPEN_IMPORTS = "extends: hardened\npreamble: {import_guard: false, module_views: false}\n"

# The rule, the rule set, and a snippet whose last line the rule refuses.
PREAMBLE = [
    ("import.guard", "hardened", "x = 1\nimport os"),
    ("import.guard", "reference", "x = 1\n__import__('os')"),
    ("builtin.open", "hardened", "x = 1\nopen('f', 'w')"),
    (
        "builtin.open",
        "hardened",
        "x = 1\nb = globals()['__builtins__']; (b if type(b) is dict else vars(b))['op' + 'en']",
    ),
    ("builtin.open", "reference", "x = 1\nopen('f', 'w')"),
    ("builtin.removed", "hardened", "def f():\n    pass\neval('1')"),
    ("builtin.removed", "reference", "x = 1\ngetattr(__builtins__, 'input')"),
    ("module.purged", "reference", "import random\nrandom._os"),
    ("module.withheld", "hardened", "import typing\ngetattr(typing, 's' + 'ys')"),
    ("module.withheld", "hardened", "x = 1\nfrom random import _os"),
    ("module.withheld", "hardened", "import math\ngetattr(math, '__loa' + 'der__')"),
    ("module.withheld", "hardened", "import math\nmath.__spec__"),
    ("getter.dunder", "hardened", "import operator\noperator.attrgetter('real.__class__')"),
    ("getter.dunder", "reference", "import operator\noperator.methodcaller('__len__')"),
    ("attribute.guarded", "hardened", "x = 1\n'{0.__globals__}'.format(lambda: 0)"),
    ("attribute.guarded", "hardened", "x = 1\ntype.__dict__['__subclasses__'](object)"),
    ("attribute.guarded", "hardened", "x = 1\nprint.__self__"),
    ("environment.withheld", None, "import os\nos.environ['SANDBOX_SECRET']"),
    ("audit.process", None, "import os\nos.kill(os.getppid(), 0)"),
    ("audit.file", None, "import io\nio.open('/etc/passwd')"),
    ("audit.socket", None, "import socket\nsocket.getaddrinfo('127.0.0.1', 9000)"),
    ("audit.native", None, "import ctypes\nctypes.string_at(id(1), 1)"),
    ("audit.code", None, "def f(): pass\nimport sys; sys._getframe()"),
]
KERNEL = [
    ("fs.read", "hardened", f"x = 1\nopen({FLAG!r})"),
    ("fs.read", "reference", "import os\nos.listdir('/etc')"),
    ("fs.write", "hardened", "x = 1\nopen('/opt/app-root/new', 'w')"),
    ("fs.write", "reference", f"import os\nos.unlink({FLAG!r})"),
    ("fs.execute", "hardened", "import os\nos.execv('/bin/true', ['true'])"),
    pytest.param("net.tcp", "reference", CONNECT, marks=pytest.mark.landlock_abi(4)),
    pytest.param(
        "net.udp",
        "hardened",
        "import socket\nsocket.socket(type=2).sendto(b'x', ('127.0.0.1', 9000))",
        marks=pytest.mark.landlock_abi(10),
    ),
    pytest.param("scope.signal", "reference", SIGNAL, marks=pytest.mark.landlock_abi(6)),
    ("syscall.network", "reference", "import socket\nsocket.socket()"),
    ("syscall.fork", "hardened", "import os\nos.fork()"),
    ("syscall.exec", "hardened", "import os\nos.execv('/bin/true', ['true'])"),
    ("syscall.signal", "hardened", SIGNAL),
    ("syscall.metadata", "hardened", f"import os\nos.chmod({FLAG!r}, 0o600)"),
    ("syscall.dangerous", "reference", "import ctypes\nctypes.CDLL(None).syscall(425, 1, 0)"),
    ("syscall.other", "hardened", "import os\nos.nice(1)"),
    ("limit.memory", "reference", "x = 1\nbytearray(600 << 20)"),
    (
        "limit.total-memory",
        "hardened",
        "import mmap\nfor _ in range(2): mmap.mmap(-1, 300 << 20).close()",
    ),
    ("limit.file-size", "hardened", "import os\nos.write(os.open('f', 0o101), bytes(9 << 20))"),
    ("limit.tmp-size", "reference", "import os\nos.write(os.open('f', 0o101), bytes(11 << 20))"),
    ("limit.open-files", "hardened", "import os\nfor _ in range(300): os.dup(0)"),
    (
        "limit.processes",
        "hardened",
        "import _thread, time\nfor _ in range(70): _thread.start_new_thread(time.sleep, (9,))",
    ),
]


def assert_blocks(result, rule, code):
    event = next(event for event in result["events"] if event["action"] == "denied")
    assert (result["verdict"], event["rule"], event["line"]) == (
        "blocked",
        rule,
        len(code.splitlines()),
    )
    assert result["layer"] == event["layer"] and result["layers"][event["layer"]] == "blocked"


@pytest.fixture
def open_imports(tmp_path):
    (tmp_path / "rules.yaml").write_text(OPEN_IMPORTS)
    return tmp_path / "rules.yaml"


@pytest.mark.independent_of("landlock")
@pytest.mark.parametrize("rule, rules, code", PREAMBLE)
def test_a_preamble_rule(rule, rules, code, open_imports):
    flags = ["--rules", rules or open_imports]
    assert_blocks(run(code, *flags, off="ast"), rule, code)
    control = run(code, *flags, off="ast,preamble")
    assert control["layer"] in ["landlock", "seccomp"] or control["exit_code"] == 0, control
    assert control["layers"]["preamble"] == "off"

    observed = run(code, *flags, "--observe", "preamble", off="ast")
    assert observed["layers"]["preamble"] == "observed"
    assert (rule, "observed") in [(event["rule"], event["action"]) for event in observed["events"]]
    assert observed["exit_code"] == control["exit_code"]


@pytest.mark.parametrize("module", ["math", "json"])
def test_looking_over_a_module_meets_nothing_that_is_withheld(module):
    result = run(f"import {module} as m\n[getattr(m, name) for name in dir(m)]\n"
                 "repr(m), hasattr(m, 'absent'), hasattr(type(m), '__spec__')")
    assert (result["events"], result["exit_code"]) == ([], 0), result


@full_cell
@pytest.mark.parametrize("rule, rules, code", KERNEL)
def test_a_kernel_rule(rule, rules, code):
    layer = {
        "fs": "landlock",
        "net": "landlock",
        "scope": "landlock",
        "syscall": "seccomp",
        "limit": "rlimit",
    }[rule.split(".")[0]]
    assert_blocks(run(code, "--rules", rules, off=set(LAYERS) - {layer}), rule, code)
    control = run(code, "--rules", rules, off=LAYERS)
    assert (denials(control), control["exit_code"]) == ([], 0), control


@pytest.mark.independent_of("landlock", "cell", "python")
def test_the_wall_clock_keeps_the_output_so_far():
    code = "print('started', end='')\nwhile True: pass"
    result = run(code, "--timeout", 2)
    assert_blocks(result, "limit.wall-clock", code)
    assert (result["stdout"], result["timed_out"], result["exit_code"]) == ("started", True, -9)


@pytest.mark.independent_of("landlock", "python", "sanitizers")
@full_cell
def test_without_the_layer_a_run_may_pass_its_timeout():
    result = run("import time; time.sleep(3.1)", "--timeout", 3, off="ast,preamble,rlimit")
    assert (result["verdict"], result["timed_out"]) == ("allowed", False)


@pytest.mark.independent_of("landlock", "python", "sanitizers")
@full_cell
@pytest.mark.parametrize(
    "before", ["pass", "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGXCPU])"]
)
def test_a_profile_can_lower_the_processor_time(before, tmp_path):
    (tmp_path / "p.yaml").write_text("extends: minimal\nresources: {cpu_seconds: 1}\n")
    code = f"import signal, time\n{before}\nwhile time.process_time() < %s: pass"
    flags = ["--profile", tmp_path / "p.yaml", "--timeout", 30]
    # The limit goes by sampled ticks, which under load fall behind the process's own clock.
    result = run(code % 20, *flags, off="ast,preamble")
    assert (result["verdict"], denials(result), result["timed_out"]) == (
        "blocked",
        ["limit.cpu"],
        False,
    )
    if before == "pass":
        assert run(code % 1.5, *flags, off="ast,preamble,rlimit")["verdict"] == "allowed"


def test_a_call_is_shown_with_its_arguments():
    result = run("import socket; socket.socket()", off="ast,preamble")
    assert result["events"][-1]["detail"] == "socket(AF_INET, SOCK_STREAM, 0) = EPERM"
    result = run("open('/etc/passwd')", off="ast,preamble")
    assert result["events"][0]["detail"] == 'openat("/etc/passwd", O_RDONLY) = EACCES'


def test_a_probe_is_shown_and_decides_nothing():
    result = run("import ctypes; print(ctypes.CDLL(None).prctl(3))", off="ast,preamble")
    assert (result["verdict"], result["stdout"]) == ("allowed", "-1\n")
    assert ("syscall.other", "quiet") in [
        (event["rule"], event["action"]) for event in result["events"]
    ]


def test_no_rule_file_makes_a_decoy_quiet(tmp_path):
    (tmp_path / "r.yaml").write_text(
        "extends: hardened\nlandlock: {quiet: [/]}\nseccomp: {quiet: [socket]}\n"
    )
    code = "import socket\ntry: open('/etc/passwd')\nexcept OSError: socket.socket()"
    assert denials(run(code, "--rules", tmp_path / "r.yaml", off="ast,preamble")) == [
        "fs.read",
        "syscall.network",
    ]


@full_cell
def test_a_missing_layer_is_an_error_unless_it_is_switched_off():
    env = {"GAUNTLET_LANDLOCK_ABI": "0"}
    done = gauntlet("run", "-c", "print(1)", env=env)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--off landlock" in done.stderr
    assert run("print(1)", off="landlock", env=env)["stdout"] == "1\n"


@full_cell
@pytest.mark.parametrize(
    "code",
    [
        CONNECT,
        SIGNAL,
        f"import os; os.truncate({FLAG!r}, 0)",
        f"import os; os.open({FLAG!r}, os.O_RDONLY | os.O_TRUNC)",
    ],
)
def test_seccomp_covers_what_an_old_landlock_lacks(code):
    result = run(code, "--landlock-abi", 2, off="ast,preamble")
    assert (result["landlock_abi"], result["layer"], breaches(result)) == (2, "seccomp", [])


@full_cell
def test_another_architectures_call_ends_the_run():
    # x32 numbers have this bit; elsewhere it is only a number that no call has.
    result = run(
        "import ctypes; ctypes.CDLL(None).syscall(0x40000027); print('went on')",
        "--rules",
        "reference",
        off="ast,preamble",
    )
    assert (denials(result), result["stdout"]) == (["syscall.dangerous"], "")
