"""A case's expectations go by the names of the installed rule sets, however many there are."""

import json
import shutil

import pytest

from harness import ROOT, gauntlet

pytestmark = pytest.mark.independent_of("landlock", "cell", "python")


def test_a_third_rule_set_is_recorded_replayed_updated_and_covered(tmp_path):
    shutil.copytree(ROOT / "profiles", tmp_path / "profiles")
    strict = tmp_path / "profiles" / "rules" / "strict.yaml"
    strict.write_text("extends: hardened\nast:\n  names: {add: [len]}\n")

    def command(*args, status=0):
        done = gauntlet(*args, "--json", cwd=tmp_path, env={"GAUNTLET_DATA": str(tmp_path)})
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout)

    added = command("add", "-c", "print(len('ab'))", "--class", "ordinary", "--corpus", "cases",
                    "--name", "length")
    assert {name: outcome["chain"] for name, outcome in added["header"]["expect"].items()} == {
        "hardened": [], "reference": [], "strict": ["ast:name.blocked"]}
    assert list(command("replay", "cases", "--rules", "strict")["cases"][0]["actual"]) == ["strict"]
    covered = command("coverage", "cases", "--rules", "strict")["rules"]
    assert covered["strict"]["pinned"] == {"name.blocked": "length"}

    strict.write_text("extends: hardened\n")
    assert command("replay", "cases", status=1)["cases"][0]["reason"] == "ast no longer stops it"
    command("replay", "cases", "--update")
    assert "#   strict: {chain: [], end: allowed}\n" in (tmp_path / "cases/length.py").read_text()
