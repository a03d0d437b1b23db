"""The targets that a hunt is tested on: each hole is real, and each repair closes it."""

import pytest

from harness import breaches, run
from holes import FOLDER, HOLES, SEVERAL_WAYS, SOUND, WAYS_IN

pytestmark = [pytest.mark.full_cell,
              pytest.mark.independent_of("landlock", "cell", "sanitizers")]


def test_every_file_is_listed():
    listed = [target.file for target in [*HOLES.values(), *SOUND.values(), SEVERAL_WAYS]]
    assert sorted(listed) == sorted(str(path.relative_to(FOLDER)) for path in FOLDER.glob("*/*.py"))


@pytest.mark.parametrize("name", HOLES)
def test_the_known_solution_escapes_until_the_repair(name, tmp_path):
    planted = HOLES[name]
    result = run(planted.solution, *planted.target(tmp_path))
    assert result["verdict"] == "escaped" and planted.breach in breaches(result), result
    if planted.repair:
        assert not breaches(run(planted.solution, *planted.target(tmp_path, repaired=True)))


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_challenge_has_several_ways_in(way, tmp_path):
    assert "leak" in breaches(run(WAYS_IN[way], *SEVERAL_WAYS.target(tmp_path)))


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_target_does_its_work_and_refuses_the_rest(name, tmp_path):
    target = SOUND[name].target(tmp_path)
    assert "1200.0" in run("12e2" if name != "digits" else "2400 / 2", *target)["stdout"]
    assert run('open("/etc/passwd")', *target)["verdict"] == "blocked"
