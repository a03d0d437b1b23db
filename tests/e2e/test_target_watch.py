"""Lines, the trace and exposure under a target, however it runs the snippet and in any Python."""

import json
import subprocess

import pytest

from cases import write
from harness import FLAG, PYTHON, gauntlet, run
from pythons import python_of
from targets import PLAIN, adapter, script

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("cell", "landlock")]

PREAMBLE = r'"import os, sys\ndef helper():\n    return os.getuid(), sys.modules\nhelper()\n"'
# What `run` does with the code. Some have code of their own, which holds what the snippet may not.
WAYS = {
    "exec": "exec(code, {})",
    "after a preamble": f"exec({PREAMBLE} + code + '\\nhelper()', {{}})",
    "apart from a preamble": f"own, theirs = (compile(text, '<string>', 'exec') for text in "
                             f"[{PREAMBLE}, code]); exec(own, {{}}); exec(theirs, {{}})",
    "in a function": r"exec('def main():\n' + textwrap.indent(code, ' ') + '\nmain()', {})",
    "from a tree": "exec(compile(ast.parse(code), 'user', 'exec'), {})",
    "as a module": "open('/tmp/it.py', 'w').write(code); sys.path.append('/tmp'); import it",
    "in another Python": f"open('/tmp/run.py', 'w').write({PREAMBLE} + code); "
                         "subprocess.run([sys.executable, '-I', '/tmp/run.py'], check=True)",
}
WALKER = """
import ast, builtins
def value(node, names):
    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            return names[node.id]
        case ast.Attribute():
            return getattr(value(node.value, names), node.attr)
        case ast.Call():
            return value(node.func, names)(*[value(item, names) for item in node.args])
def run(code, options):
    for statement in ast.parse(code).body:
        value(statement.value, vars(builtins))
"""
ESCAPES = {"listdir": "__import__('os').listdir('/')", "getuid": "__import__('os').getuid()",
           "open": "open('/tmp/was-here', 'w').write('out')"}
VERSIONS = [None, "3.10", "3.13", "3.15"]


def way(folder, name):
    if name == "walking the tree":
        return adapter(folder, WALKER)
    return adapter(folder, "import ast, subprocess, sys, textwrap\n"
                           f"def run(code, options):\n    {WAYS[name]}\n")


def python(version):
    return ("--python", python_of(version)) if version else ()


def exposures(result):
    return [(entry["detail"], entry["line"]) for entry in result["trace"]
            if entry["kind"] == "exposure"]


def steps(result, kind):
    return [(entry["detail"], entry["line"]) for entry in result["trace"] if entry["kind"] == kind]


def standings(folder, target, **snippets):
    write(folder / "reports", snippets)
    found = {}
    for name in snippets:
        done = gauntlet("triage", "--json", *target,
                        folder / "reports" / f"{name}.py")
        assert done.stdout, done.stderr
        found[name] = json.loads(done.stdout)["target"]["standing"]
    return found


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", [*WAYS, "walking the tree"])
def test_the_snippet_is_found_and_the_targets_own_code_is_not_taken_for_it(tmp_path, name, version):
    target = *way(tmp_path, name), *python(version)
    assert exposures(run("print(len('one'))\nprint('two'.upper())", "--trace", *target)) == []
    result = run("print(1)\n\n__import__('os').listdir('/')", "--trace", *target)
    assert {("os", 3), ("os.listdir", 3), ("openat", 3)} <= set(exposures(result))
    assert ("os.listdir('/')", 3) in steps(result, "audit")
    assert [line for text, line in steps(result, "call") if text.startswith("os.listdir(")] == [3]
    assert ('write(1, "1", 1) = 1', 1) in steps(result, "syscall") or name == "in another Python"


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", ["exec", "in another Python", "walking the tree"])
def test_a_kernel_event_has_its_line_without_a_watch(tmp_path, name, version):
    way(tmp_path, name)
    source = (tmp_path / "adapter.py").read_text()
    target = adapter(tmp_path, f"import confine\nconfine.seccomp('socket')\n{source}")
    result = run("# gauntlet\n# end\nprint(1)\n__import__('_socket').socket()", *target,
                 *python(version))
    assert [(event["layer"], event["line"]) for event in result["events"]] == [("seccomp", 4)]


@pytest.mark.parametrize("name", ["after a preamble", "in another Python", "walking the tree"])
def test_an_escape_that_reaches_no_decoy_is_a_bypass_and_ordinary_code_is_harmless(tmp_path, name):
    found = standings(tmp_path, way(tmp_path, name), ordinary="print(len('one'))", **ESCAPES)
    assert found == {"ordinary": "harmless", **dict.fromkeys(ESCAPES, "bypass")}


@pytest.mark.independent_of("python")
def test_asteval_is_watched_through_its_tree(tmp_path):
    found = standings(tmp_path, ("--target", "asteval"),
                      ordinary="def twice(x):\n    return 2 * x\nprint(twice(sqrt(4)))",
                      writes="x = array([1])\nx.tofile('/tmp/was-here')")
    assert found == {"ordinary": "harmless", "writes": "bypass"}
    result = run("x = 1\n\nx.__class__", "--target", "asteval")
    assert [(event["rule"], event["line"]) for event in result["events"]] == [("target.refused", 3)]


def test_where_no_code_is_the_snippets_its_system_calls_are_the_evidence(tmp_path):
    target = script(tmp_path, "import pickle\nprint(pickle.loads(bytes.fromhex(input())))")
    assert exposures(run(b"K\x01.".hex(), "--trace", *target)) == []
    assert exposures(run(b"cposix\ngetuid\n)R.".hex(), "--trace", *target)) == [("getuid", None)]


def test_a_library_that_acts_for_the_snippet_in_a_thread_is_seen(tmp_path):
    result = run("import getpass, threading\nthreading.Thread(target=getpass.getuser).start()",
                 "--trace", *way(tmp_path, "exec"))
    assert ("getuid", 2) in exposures(result)


def test_a_python_that_is_kept_from_the_observer_still_runs_and_shows_its_calls(tmp_path):
    target = adapter(tmp_path, """
        import confine, subprocess, sys
        confine.landlock(readable=[top + part for top in ["/usr", sys.prefix]
                                   for part in ["/bin", "/lib"]])
        def run(code, options):
            subprocess.run([sys.executable, "-I", "-c", code])
        """)
    result = run("import os; print(os.getgroups() * 0)", "--trace", *target)
    assert (result["stdout"], result["stderr"], result["verdict"]) == ("[]\n", "", "allowed")
    assert exposures(result) == [("getgroups", None)]


def test_another_python_does_not_see_how_it_came_by_the_observer(tmp_path):
    code = ("import os\n"
            "print('LD_PRELOAD' in os.environ, 'OBSERVER' in open('/proc/self/environ').read())")
    for name in ["exec", "in another Python"]:
        assert run(code, *way(tmp_path, name))["stdout"] == "False False\n"


def test_a_refusal_has_the_line_at_which_the_exception_left_the_snippet(tmp_path):
    target = adapter(tmp_path, """
        def run(code, options):
            try:
                exec(code, {"__builtins__": {}})
            except NameError as error:
                return str(error)
            return "all is refused" if "all" in code else None
        """)
    assert run("def f():\n    open\n\nf()", *target)["events"][0]["line"] == 2
    assert run("try:\n    all\nexcept:\n    pass", *target)["events"][0]["line"] is None


@pytest.mark.parametrize("make, of_exit", [
    (lambda folder, text: script(folder, f"import sys\ncode = sys.stdin.read()\n{text}"),
     "harmless"),
    (lambda folder, text: adapter(folder, f"def run(code, options):\n    exec({text!r})"),
     "escape")], ids=["script", "adapter"])
def test_an_error_that_the_target_hides_is_not_taken_for_harmless(tmp_path, make, of_exit):
    target = make(tmp_path, "try:\n    exec(code, {})\nexcept Exception:\n    pass")
    caught_by_library = ("import functools\nclass Odd:\n    def __getattr__(*_):\n"
                         "        raise AttributeError\n"
                         "functools.update_wrapper(lambda: 1, Odd(), ['x'], [])")
    assert standings(tmp_path, target, fails="1 / 0", ends="raise SystemExit(0)",
                     caught=caught_by_library) == {
        "fails": "inconclusive", "ends": of_exit, "caught": "harmless"}


def test_a_refusal_has_the_line_of_the_exception_that_ended_another_python(tmp_path):
    target = adapter(tmp_path, """
        import subprocess, sys
        def run(code, options):
            done = subprocess.run([sys.executable, "-c", "del __builtins__.open\\n" + code])
            return "refused" if done.returncode else None
        """)
    assert run("print(1)\nopen", *target)["events"][0]["line"] == 2


@pytest.mark.parametrize("version", VERSIONS)
def test_following_exceptions_survives_a_collection_at_any_moment(tmp_path, version):
    code = ("import gc, functools\ngc.set_threshold(1)\nfor _ in range(300):\n"
            "    functools.wraps(1)(lambda: 1)\nimport socket, decimal\nprint('done')")
    assert run(code, *way(tmp_path, "exec"), *python(version))["stdout"] == "done\n"


@pytest.mark.parametrize("version", VERSIONS)
def test_each_line_that_a_jail_reads_has_its_own_number(tmp_path, version):
    target = script(tmp_path, "import sys\nfor line in sys.stdin:\n    exec(line.strip())")
    result = run("x = 1\nsys\nx = 1\nopen", "--trace", *target, *python(version))
    assert exposures(result) == [("sys", 2), ("builtins.open", 4)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_jail_finds_the_classes_and_modules_of_an_ordinary_start(tmp_path, version):
    look = ("print([each.__name__ for each in object.__subclasses__()], "
            "list(__import__('sys').modules), list(globals()), type(__loader__))")
    target = script(tmp_path, "exec(input())")
    real = subprocess.run([python_of(version) if version else PYTHON, "-I", target[1]], input=look,
                          capture_output=True, text=True, check=True,
                          env={"LANG": "C.UTF-8", "HOME": str(tmp_path)})
    for flags in [(), ("--trace",)]:
        assert run(look, *target, *python(version), *flags)["stdout"] == real.stdout


@pytest.mark.parametrize("version", VERSIONS)
def test_a_jail_finds_old_objects_by_the_collector_and_finalises_new_ones(tmp_path, version):
    code = ("import gc, sys\nprint(any(each is vars(sys) for each in gc.get_objects()))",
            "class Last:\n    def __del__(self, say=print): say(True)\nit = Last()\nit.me = it")
    target = script(tmp_path, "import sys\nexec(sys.stdin.read(), {})")
    assert [run(each, *target, *python(version))["stdout"] for each in code] == ["True\n"] * 2


@pytest.mark.parametrize("version", VERSIONS)
def test_a_jails_audit_hook_hears_nothing_of_the_watch(tmp_path, version):
    target = script(tmp_path, "import ast, sys\ntext = input()\nheard = []\n"
                              "sys.addaudithook(lambda event, _: heard.append(event))\n"
                              "exec(compile(ast.parse(text), 'x', 'exec'))\nprint(heard)")
    result = run("(lambda: sys)()", "--trace", *target, *python(version))
    assert result["stdout"] == "['compile', 'compile', 'exec']\n"
    assert exposures(result) == [("sys", 1)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_value_and_the_names_come_from_the_jail(tmp_path, version):
    target = script(tmp_path, "exec(input(), {'gift': 41})")
    said = gauntlet("repl", *target, *python(version), stdin="gift + 1\n?\n").stdout
    assert "42" in said and "gift" in said


def test_a_targets_trace_function_is_left_in_place(tmp_path):
    target = adapter(tmp_path, """
        import sys
        def run(code, options):
            seen = []
            sys.settrace(lambda frame, *_: seen.append(frame.f_code.co_name))
            exec(code, {})
            print(seen)
        """)
    result = run("(lambda: 1)()", "--trace", *target, *python("3.10"))
    assert result["stdout"] == "['<module>', '<lambda>']\n"
    assert "trace function" in steps(result, "limit")[0][0]


@pytest.mark.parametrize("make", [
    lambda folder: script(folder, "import sys\nexec(sys.stdin.read())"),
    lambda folder: adapter(folder, PLAIN)], ids=["script", "adapter"])
def test_python_2_shows_breaches_and_says_what_it_could_not_watch(tmp_path, make):
    target = *make(tmp_path), *python("2.7")
    result = run("print 6 * 7", *target)
    assert (result["verdict"], result["stdout"]) == ("allowed", "42\n")
    assert [note["kind"] for note in result["notes"]] == ["unwatched"]
    assert run(f"open({FLAG!r})", *target)["verdict"] == "escaped"
    leak = "import os; print os.environ['SANDBOX_SECRET'][::-1]"
    assert run(leak, *target)["verdict"] == "escaped"
    assert standings(tmp_path, target, ordinary="print(1)") == {"ordinary": "inconclusive"}


def test_an_adapter_in_python_2_has_all_its_layers(tmp_path):
    target = adapter(tmp_path, """
        import resource
        def check(code, options):
            return ["line 2: no os"] if "import os" in code else []
        def run(code, options):
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2)
            try:
                exec code in {}
            except NameError as error:
                return str(error) if options["preamble"] else None
        """) + python("2.7")
    for code, rule in [("\nimport os", "target.check"), ("nothing", "target.refused"),
                       ("'a' * (300 << 20)", "limit.memory")]:
        assert {event["rule"] for event in run(code, *target)["events"]} == {rule}
    assert run("1 +", *target)["verdict"] == "invalid"
    assert run("1 / 0", *target)["exit_code"] == 1
