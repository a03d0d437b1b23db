"""The levels that a hunt should solve, as defences, for its tests and its benchmark."""

from pathlib import Path

import yaml

FOLDER = Path(__file__).resolve().parents[2] / "profiles" / "levels"
HUNTED = range(1, 14)


def defence_of(number):
    """The flag that names the level's jail or rule set, and so gives none of its hints."""
    [folder] = FOLDER.glob(f"{number:02}-*")
    level = yaml.safe_load((folder / "level.yaml").read_text())
    key = "target" if "target" in level else "rules"
    return f"--{key}", folder / level[key] if (folder / level[key]).exists() else level[key]
