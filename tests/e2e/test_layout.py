"""The lint's check of the source's layout refuses what it is there to refuse."""

import subprocess

import pytest

from harness import ROOT

pytestmark = pytest.mark.independent_of("landlock", "cell", "python", "sanitizers")

SOUND = {
    "model/event.h": "struct event {",
    "guest/child.c": '#include <Python.h>\n#include "model/event.h"',
    "engine/worker.c": '#include "supervisor/supervisor.h"',
    "policy/defence.c": "return target ? target->kind : DEFENCE_RULES;",
    "supervisor/target/control.c": "if (target_is_script(policy->rules.target))",
    "research/plan.c": """
        /* It says nothing of rules.target, or of DEFENCE_SCRIPT. */
        if (defence_of(policy)->brings_files && policy->rules.target->control)
            target_flag_read(cli->policy->rules.target, "rules.target", tables[DEFENCE_KIND_COUNT]);
        result->defence = defence_of(policy)->kind;""",
}


def check(folder, files):
    for name, text in files.items():
        (folder / "src" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "src" / name).write_text(text + "\n")
    return subprocess.run([ROOT / ".make" / "check-layout.sh"], cwd=folder, text=True,
                          capture_output=True)


@pytest.mark.parametrize("name, text, why", [
    ("base/a.c", '#include "model/event.h"', "base/ may not include from model/"),
    ("server/a.c", '#include "console/repl.h"', "server/ may not include from console/"),
    ("cli/a.c", '#include "guest/guest.h"', "runs inside the cell"),
    ("guest/a.c", '#include "supervisor/run.h"', "a process of its own"),
    ("guest/a.c", '#include "engine/engine.h"', "guest/ may not include from engine/"),
    ("research/a.c", '#include "supervisor/supervisor.h"', "a process of its own"),
    ("engine/worker.c", '#include "supervisor/run.h"', "a process of its own"),
    ("layers/a.c", "#include <Python.h>", "only guest/ may use CPython"),
    ("cli/a.c", '#include "../guest/guest.h"', "by its path from src"),
    ("cli/a.h", "struct event {", "struct event is also in"),
    ("cli/child.c", "#include <stdio.h>", "child.c is also in"),
    ("other/a.c", "#include <stdio.h>", "has no place in the layout"),
    ("cli/a.c", "if (policy->rules.target)", "whether there is a target"),
    ("render/a.c", 'puts(rules->target ? "target" : "rules");', "whether there is a target"),
    ("engine/a.c", "const struct target *target = policy->rules.target;", "whether there is a"),
    ("layers/a.c", "/* Why. */ if (target_is_script(policy->rules.target))", "asks which kind"),
    ("model/a.h", "bool of_target;", "asks which kind"),
    ("research/a.c", "switch (policy->rules.target->kind) {", "asks which kind"),
    ("server/a.c", "return defence_of(policy)->kind ? 1 : 2;", "asks which kind"),
    ("console/a.c", "if (defence->named_as != POLICY_TARGET)", "asks which kind"),
    ("policy/a.c", "case DEFENCE_SCRIPT:", "names a kind of defence"),
])
def test_one_wrong_file_is_refused(tmp_path, name, text, why):
    assert check(tmp_path, SOUND).returncode == 0
    done = check(tmp_path, {name: text})
    assert done.returncode == 1 and why in done.stdout, done.stdout
