"""The memory and descriptors of Gauntlet's own processes, Python aside, over 100,000 runs."""

import os
import re
import time
from pathlib import Path

from warm import Batch

CHUNK = 1000


def own_processes(pid):
    """The front end and its children, the supervisors. The interpreters lie below those."""
    folder = Path(f"/proc/{pid}")
    children = (folder / "task" / str(pid) / "children").read_text().split()
    return [folder, *(Path(f"/proc/{child}") for child in children)]


def usage(batch):
    """Resident MB, with shared pages counted in each process, and open descriptors."""
    time.sleep(0.2)
    folders = own_processes(batch.process.pid)
    kib = sum(int(re.search(r"VmRSS:\s*(\d+)", (folder / "status").read_text())[1])
              for folder in folders)
    # Only root may list the descriptors of a process that has made itself undumpable.
    listable = [folder / "fd" for folder in folders if os.access(folder / "fd", os.R_OK)]
    return kib * 1024 / 1e6, sum(len(os.listdir(folder)) for folder in listable)


def run(bench):
    chunks = bench.count(100)
    with Batch(bench, "-j", "1") as batch:
        batch.back_to_back_ms("print(1)", CHUNK)
        memory, descriptors = usage(batch)
        for _ in range(chunks):
            batch.back_to_back_ms("print(1)", CHUNK)
        memory_after, descriptors_after = usage(batch)
    runs = f"{chunks * CHUNK:,} runs"
    bench.report(f"front end and supervisor, after {runs}", memory_after, "MB", at_most=15)
    bench.report(f"its growth over {runs}", memory_after - memory, "MB", at_most=0.5)
    bench.report(f"descriptors gained over {runs}", descriptors_after - descriptors, "", at_most=0)
