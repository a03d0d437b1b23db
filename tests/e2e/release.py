"""What tests/compat/record.py and the compatibility test share: a release's folder, and its calls.

    interface.yaml   commands with their flags, console commands, rule ids
    calls.yaml       command lines, each with its exit status and its JSON
    requests.yaml    requests to `serve`, each with its answer and its lines of the log
    score.yaml       what `play --list` makes of the score in state/
    files/           a user's working folder: cases, profiles, rule sets, reports, targets, levels
    state/           the console's drafts and histories, and the score
"""

import json
import shlex

from harness import ROOT, gauntlet

RELEASES = ROOT / "tests" / "compat"
# Stands for the working folder, wherever a stored file gives it in full.
HOME = "/home/user/work"
# After the name of each stored Python file, which is data and not for the linter.
INERT = ".txt"


def copy_files(source, target, rename, old, new):
    for path in sorted(source.rglob("*")):
        if path.is_file():
            copy = target / rename(str(path.relative_to(source)))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def store(source, target, home):
    copy_files(source, target, lambda name: name + INERT * name.endswith(".py"), str(home), HOME)


def restore(source, target, home):
    copy_files(source, target, lambda name: name.removesuffix(INERT), HOME, str(home))


def outcome_of_call(call, home):
    words = shlex.split(call["command"])
    done = gauntlet(*words, stdin=call.get("stdin", ""), cwd=home)
    if "--json" not in words:
        return {"status": done.returncode}
    lines = done.stdout.replace(str(home), HOME).splitlines()
    return {"status": done.returncode, "json": list(map(json.loads, lines))}


def outcome_of_request(request, service):
    answer = service.ask(*request["request"].split(), request.get("send"), request.get("headers"))
    logged = service.findings(answer) if "X-Request-Id" in answer.headers else []
    return {"status": answer.status, "json": answer.body, "log": logged}
