"""`report` and `triage` against the released commit. Each uses its own shipped corpus."""

from released import released_gauntlet

NO_PROFILE = b"""\
# A series cannot be summed

```python
import pandas as pd
print(pd.Series([1]).sum())
```
"""


def run(bench):
    released = released_gauntlet(bench)
    case = str(bench.root / "payloads" / "imports" / "from-module-attribute.py")
    for what, words, stdin in [
        ("report on a bypass of reference", ["report", "--rules", "reference", case], b""),
        ("triage of pandas code with no profile", ["triage", "-"], NO_PROFILE),
    ]:
        times = bench.in_turns(
            bench.count(5),
            ours=lambda: bench.time([bench.gauntlet, *words], stdin=stdin)[0],
            released=lambda: bench.time([released, *words], stdin=stdin)[0])
        bench.compare(what, times["ours"], "the released commit", times["released"], at_least=4)
