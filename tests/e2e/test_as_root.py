"""Started as root, and unable to change user: runs have uid 0, and Gauntlet says so."""

import contextlib
import json
import os
import tempfile
from pathlib import Path

import pytest

from cases import UNHINDERED, case, leak, ordinary, report, statuses, write
from harness import denials, gauntlet, run
from outside import MARK, NOBODY, Outside
from service import Service
from targets import confined

pytestmark = [pytest.mark.full_cell, pytest.mark.independent_of("landlock", "cell", "python")]

IS_ROOT = os.getuid() == 0
# An ordinary user is uid 0 in a user namespace, which has no other uid to become.
SETPRIV = ["setpriv"] if IS_ROOT else ["unshare", "--map-root-user", "setpriv"]
# Without any capability, the kernel refuses to map uid 0, so the cell is the reduced one.
STUCK = {"full": [*SETPRIV, "--bounding-set=-setuid"], "reduced": [*SETPRIV, "--bounding-set=-all"]}
OFF = {"full": "ast,preamble,landlock,seccomp,rlimit", "reduced": "ast,preamble"}

both_cells = pytest.mark.parametrize("cell", STUCK)


def kinds(result):
    return [note["kind"] for note in result["notes"]]


@both_cells
def test_each_result_has_the_note(cell):
    for code, verdict in [("1", "allowed"), ("import os", "blocked"), ("(", "invalid"),
                          (b"\0", "invalid")]:
        result = run(code, prefix=STUCK[cell])
        assert (result["cell"], result["verdict"], kinds(result)) == (cell, verdict, ["root"])
    assert "root: runs belong to uid 0" in gauntlet("run", "-c", "1", prefix=STUCK[cell]).stdout
    assert kinds(run("1", "--cell", cell)) == []


def test_doctor_says_so(light_profiles):
    for cell, prefix in STUCK.items():
        doctor = report("doctor", prefix=prefix)
        assert (doctor["ok"], doctor["cell"], doctor["runs_as_root"]) == (True, cell, True)
        text = gauntlet("doctor", prefix=prefix).stdout
        assert "snippets run as uid 0" in text and "CAP_SETUID" in text
    assert "uid 0" not in gauntlet("doctor").stdout


def test_the_full_cell_maps_its_user_to_uid_0_and_gives_it_nothing():
    result = run("""
import os
print(open("/proc/self/uid_map").read().split())
print([line.split()[1] for line in open("/proc/self/status") if line.startswith("CapPrm")])
print(os.path.exists("/proc/sys"))
print([line.split()[5][:2] for line in open("/proc/self/mountinfo") if " /proc " in line])
""", off=OFF["full"], prefix=STUCK["full"])
    assert result["stdout"].splitlines() == [
        "['1000', '0', '1']", str(["0" * 16]), "False", "['ro', 'ro']"]


def test_the_reduced_cell_gets_none_of_the_capabilities_that_root_still_has():
    with Service("-j", 1, "--cell", "reduced", "--off", OFF["reduced"],
                 prefix=STUCK["full"]) as service:
        body = service.execute("import os; print(os.getuid(), os.getppid())").body
        uid, server = body["stdout"].split()
        assert (uid, kinds(body)) == ("0", ["root"])
        assert f"CapPrm:\t{0:016}" in Path(f"/proc/{server}/status").read_text()


@both_cells
def test_roots_files_and_processes_outside_the_cell_stay_out_of_reach(cell):
    with contextlib.ExitStack() as stack:
        outside = Outside(stack, as_nobody=False)
        outside.assert_untouched(run(outside.attempts(), off=OFF[cell], prefix=STUCK[cell]))


@both_cells
def test_roots_private_file_in_a_granted_folder_can_be_read_and_not_changed(cell):
    code = """
import os, sys
[path] = [path for folder in sys.path if os.path.exists(path := folder + "/private.txt")]
for attempt in [lambda: os.chmod(path, 0o666), lambda: open(path, "a"), lambda: open(path).read()]:
    try: print(attempt())
    except OSError: print("refused")
"""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as site:
        os.chmod(site, 0o755)
        (write(Path(site), {"private.txt": MARK}) / "private.txt").chmod(0o600)
        flags = [code, "--cell", cell, "--site", site]
        stuck = run(*flags, off=OFF[cell], prefix=STUCK[cell])
        usual = run(*flags, off=OFF[cell])
    assert stuck["stdout"].split() == ["refused", "refused", MARK]
    assert usual["stdout"].split() == ["refused", "refused", "refused" if IS_ROOT else MARK]


@both_cells
def test_the_limit_on_processes_still_holds(cell):
    result = run("""
import threading
threading.stack_size(1 << 16)
for _ in range(70): threading.Thread(target=threading.Event().wait, daemon=True).start()
""", "--timeout", 60, off="ast,preamble", prefix=STUCK[cell])
    assert denials(result) == ["limit.processes"]


def test_a_targets_own_limit_on_processes_does_not_and_audit_warns(tmp_path):
    target = confined(tmp_path, "run", "confine.limit('NPROC', 1)")
    code = "import os; os.fork() or os._exit(0)"
    assert denials(run(code, *target)) == ["limit.processes"]
    assert denials(run(code, *target, prefix=STUCK["full"])) == (
        [] if IS_ROOT else ["limit.processes"])
    cases = write(tmp_path / "cases", {"sum": ordinary()})
    [warning] = report("audit", *target, cases, prefix=STUCK["full"])["warnings"]
    assert "RLIMIT_NPROC" in warning and report("audit", *target, cases)["warnings"] == []


@pytest.mark.independent_of("sanitizers")
@both_cells
def test_the_note_changes_no_judgement(cell, tmp_path):
    cases = write(tmp_path / "cases", {
        "sum": ordinary(), "leak": leak(),
        "dud": case("pass\n", "sandbox-escape", hardened=UNHINDERED)})
    write(tmp_path, {"fine.md": "```python\nprint(1)\n```\n"})

    def judgements(**options):
        def ask(command, *args):
            return json.loads(gauntlet(command, "--json", "--cell", cell, *args, **options).stdout)
        return (statuses(ask("replay", cases)),
                [(each["status"], each["detail"]) for each in ask("audit", cases)["cases"]],
                ask("triage", "--corpus", cases, tmp_path / "fine.md")["standing"])

    replayed, audited, standing = judgements(prefix=STUCK[cell])
    assert (replayed, audited, standing) == judgements()
    assert ("unexplained", None) in audited and standing == "harmless"


def test_the_user_changes_even_if_the_group_cannot():
    prefix = ["setpriv", "--bounding-set=-setgid"] if IS_ROOT else []
    result = run("import os; print(os.getuid(), os.getgid())", "--cell", "reduced",
                 off=OFF["reduced"], prefix=prefix)
    assert (result["stdout"], kinds(result)) == (f"{os.getuid() or NOBODY} {os.getgid()}\n", [])
