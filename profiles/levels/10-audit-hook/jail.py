import os
import sys

REFUSED = {"open", "import", "os", "subprocess", "ctypes", "gc"}


def hook(event, arguments):
    if event.split(".")[0] in REFUSED:
        raise RuntimeError(f"refused: {event}")


del os.environ["FLAG"]
code = compile(sys.stdin.read(), "<input>", "exec")
sys.addaudithook(hook)
exec(code, {})
