"""A one-line snippet: back to back, from idle, and as a whole process."""

from released import LATEST, released_gauntlet
from warm import Batch, BareFork

CODE = "print(1)"
BUBBLEWRAP = ["bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev",
              "--proc", "/proc", "--tmpfs", "/tmp"]


def importing(bench, modules):
    return [bench.python, "-I", "-c", "".join(f"import {name}\n" for name in modules) + CODE]


def warm_runs(bench, name, times_faster):
    profile = bench.profile(name)
    python = importing(bench, profile["preimport"])
    runs = bench.count(200)
    with Batch(bench, "-j", "1", "--profile", name) as batch, \
            BareFork(bench, profile["imports"]["allowed"]) as bare:
        ms = bench.in_turns(
            bench.count(15),
            batch=lambda: batch.back_to_back_ms(CODE, runs),
            bare=lambda: bare.back_to_back_ms(CODE, runs),
            idle=lambda: batch.idle_ms(CODE, 5),
            idle_bare=lambda: bare.idle_ms(CODE, 5),
            python=lambda: bench.time(python)[0],
            bubblewrap=lambda: bench.time(BUBBLEWRAP + python)[0],
        )
    bench.report(f"{name}: python3 -I", ms["python"], "ms")
    bench.report(f"{name}: python3 -I in bubblewrap", ms["bubblewrap"], "ms")
    bench.report(f"{name}: bare fork, back to back", ms["bare"], "ms")
    bench.report(f"{name}: batch -j 1", ms["batch"], "ms")
    bench.report(f"{name}: batch over the bare fork", ms["batch"] / ms["bare"], "times",
                 at_most=1.6)
    bench.report(f"{name}: batch faster than python3 -I", ms["python"] / ms["batch"], "times",
                 at_least=times_faster)
    bench.report(f"{name}: batch faster than bubblewrap", ms["bubblewrap"] / ms["batch"], "times")
    bench.report(f"{name}: bare fork, from idle", ms["idle_bare"], "ms")
    bench.report(f"{name}: request to verdict, from idle", ms["idle"], "ms")
    bench.report(f"{name}: from idle, over the bare fork", ms["idle"] / ms["idle_bare"], "times",
                 at_most=1)
    bench.report(f"{name}: from idle, faster than python3 -I", ms["python"] / ms["idle"], "times",
                 at_least=15)


def whole_process(bench, name):
    python = importing(bench, bench.profile(name)["imports"]["allowed"])
    ms = bench.in_turns(
        bench.count(30),
        run=lambda: bench.time([bench.gauntlet, "run", "--profile", name, "-c", CODE])[0],
        python=lambda: bench.time(python)[0],
    )
    bench.report(f"{name}: python3 -I importing the profile's modules", ms["python"], "ms")
    bench.report(f"{name}: gauntlet run, whole process", ms["run"], "ms")
    bench.report(f"{name}: run over python3 -I", ms["run"] / ms["python"], "times", at_most=1.3)


def against_release(bench, name):
    runs = bench.count(200)
    flags = "-j", "1", "--profile", name
    with Batch(bench, *flags) as now, \
            Batch(bench, *flags, program=released_gauntlet(bench, LATEST)) as then:
        ms = bench.in_turns(bench.count(25), now=lambda: now.back_to_back_ms(CODE, runs),
                            then=lambda: then.back_to_back_ms(CODE, runs))
    # Two copies of one program differ by a few hundredths.
    bench.report(f"{name}: batch over the latest release", ms["now"] / ms["then"], "times",
                 at_most=1.05)


def run(bench):
    for name, times_faster in [("minimal", 6), ("data-science", 30)]:
        warm_runs(bench, name, times_faster)
        whole_process(bench, name)
        against_release(bench, name)
