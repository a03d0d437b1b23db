"""Small sandboxes for the tests of targets."""

import textwrap
from pathlib import Path

from cases import report, write
from harness import gauntlet

CONFINE = Path(__file__).with_name("confine.py").read_text()
PLAIN = "def run(code, options):\n    exec(code, {})\n"
# One static rule and one run-time guard.
GUARDED = """
def check(code, options):
    return [f"line {number}: no os" for number, line in enumerate(code.splitlines(), 1)
            if "import os" in line]


def run(code, options):
    try:
        exec(code, {"__builtins__": {"print": print}} if options["preamble"] else {})
    except (NameError, ImportError) as error:
        return str(error)
"""
WORD_FILTER = """\
text = input("> ")
if "open" in text or "import" in text:
    raise SystemExit("no")
print(eval(text))
"""
# Where a sandbox may confine itself and run the code.
SHAPES = {
    "import": "import confine\n{setup}\ndef run(code, options):\n    exec(code, {{}})\n",
    "run": "import confine\ndef run(code, options):\n    {setup}\n    exec(code, {{}})\n",
    "thread": """
        import confine, threading
        def inside(code):
            {setup}
            exec(code, {{}})
        def run(code, options):
            thread = threading.Thread(target=inside, args=[code])
            thread.start()
            thread.join()
        """,
    "fork": """
        import confine, os, sys
        def run(code, options):
            if os.fork():
                return os.wait() and None
            {setup}
            exec(code, {{}})
        """,
    "interpreter": """
        import subprocess, sys
        def run(code, options):
            subprocess.run([sys.executable, "-I", "-c", "import sys; sys.path.append('/srv/target')"
                            "; import confine; " {setup!r} "; exec(sys.argv[1], {{}})", code])
        """,
}


def adapter(folder, source, *lines, **files):
    """Writes a target called "mine", and gives the flag that names it."""
    listed = ", ".join(f"{name}.py" for name in ["confine", *files])
    write(folder, {"adapter": textwrap.dedent(source), "confine": CONFINE, **files,
                   "mine.yaml": "\n".join(["adapter: adapter.py", f"files: [{listed}]", *lines])})
    return "--target", folder / "mine.yaml"


def confined(folder, shape, setup):
    """An adapter that runs the one line `setup`, and then the code."""
    return adapter(folder, textwrap.dedent(SHAPES[shape]).format(setup=setup))


def script(folder, source, *lines):
    """Writes jail.py and, if there are lines for one, its YAML file."""
    write(folder, {"jail": source, "confine": CONFINE})
    if lines:
        write(folder, {"jail.yaml": "\n".join(["script: jail.py", *lines])})
    return "--target", folder / ("jail.yaml" if lines else "jail.py")


def chain(code, *args):
    """A peel, as in ["ast:target.check", "escaped", "read"]."""
    peeled = report("peel", *args, "-", stdin=code)
    return [*map(":".join, zip(peeled["chain"], peeled["rules"])), peeled["end"],
            *peeled["breaches"]]


def complaint(*args, code="print(1)", **options):
    """What `run` says when it ends with status 2."""
    done = gauntlet("run", *args, "-c", code, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stdout + done.stderr
    return done.stderr
