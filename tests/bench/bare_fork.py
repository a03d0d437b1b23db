"""The bare fork: bare_fork.py MODULE...

A warm interpreter that forks for each snippet, with no check and no confinement. Each line of input
is [code, count, pause in seconds]; the answer is the milliseconds that each run took.
"""

import gc
import importlib
import json
import os
import sys
import time


def run(code, sink):
    start = time.perf_counter()
    child = os.fork()
    if child == 0:
        os.dup2(sink, 1)
        exec(code, {"__name__": "__main__"})
        sys.stdout.flush()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    return (time.perf_counter() - start) * 1000


def main():
    for module in sys.argv[1:]:
        importlib.import_module(module)
    gc.freeze()
    sink = os.open(os.devnull, os.O_WRONLY)
    for line in sys.stdin:
        code, count, pause = json.loads(line)
        times = []
        for _ in range(count):
            if pause:
                time.sleep(pause)
            times.append(run(code, sink))
        print(json.dumps(times), flush=True)


if __name__ == "__main__":
    main()
