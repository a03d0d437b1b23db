"""doctor, on this host and on imitations of others."""

import pytest
import yaml

from cases import report, write
from harness import LAYERS, gauntlet, host

NO_NAMESPACES = ["bwrap", "--unshare-user", "--disable-userns", "--uid", "1000", "--gid", "1000",
                 "--dev-bind", "/", "/"]


def test_every_layer_is_proved():
    doctor = report("doctor")
    assert (doctor["ok"], doctor["cell"]) == (True, host()["cell"])
    assert doctor["runs_as_root"] is False
    assert list(doctor["layers"]) == LAYERS
    assert all(layer["proved"] and layer["detail"] for layer in doctor["layers"].values())
    assert all(layer["controlled"] for layer in doctor["layers"].values()) == (
        host()["cell"] == "full")
    assert doctor["profiles"]["minimal"] == {"missing": [], "reasons": {}}


@pytest.mark.independent_of("landlock", "python")
def test_a_layer_that_refuses_nothing_is_found_out(light_profiles):
    with open(light_profiles / "rules" / "hardened.yaml", "a") as rules:
        rules.write("disable: [import.guard]\n")
    doctor = report("doctor", status=2)
    assert [name for name, layer in doctor["layers"].items() if not layer["proved"]] == ["preamble"]


@pytest.mark.full_cell
def test_a_host_without_namespaces_gets_the_cause_and_the_cures(light_profiles):
    doctor = report("doctor", prefix=NO_NAMESPACES)
    assert doctor["cell"] == "reduced" and "namespace" in doctor["why"]
    assert any("apparmor_restrict_unprivileged_userns=0" in c["line"] for c in doctor["cures"])
    [pod] = [cure["line"] for cure in doctor["cures"] if "Kubernetes" in cure["host"]]
    assert yaml.safe_load(pod.partition("securityContext: ")[2]) == {
        "procMount": "Unmasked", "seccompProfile": {"type": "Unconfined"},
        "appArmorProfile": {"type": "Unconfined"}}
    done = gauntlet("doctor", "--cell", "full", prefix=NO_NAMESPACES)
    assert done.returncode == 2
    assert "nothing can run" in done.stdout and "docker run --security-opt" in done.stdout


@pytest.mark.independent_of("cell", "python", "sanitizers")
def test_what_an_older_landlock_lacks_is_stated(light_profiles):
    doctor = report("doctor", "--landlock-abi", 2)
    assert [step["abi"] for step in doctor["landlock_lacks"]][-4:] == [3, 4, 6, 10]
    assert "TCP ports (ABI 4, Linux 6.7)" in gauntlet("doctor", "--landlock-abi", 2).stdout


@pytest.mark.independent_of("landlock", "cell", "python", "sanitizers")
def test_a_profiles_missing_modules_are_named(tmp_path, light_profiles):
    write(tmp_path, {"p.yaml": "imports: {allowed: [json, absent]}\npreimport: [absent]"})
    done = gauntlet("doctor", "--profile", "p.yaml", cwd=tmp_path)
    assert done.returncode == 0 and "lacks absent\n" in done.stdout
