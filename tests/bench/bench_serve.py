"""10,000 mixed requests from 16 clients on loopback: none lost or crossed, and flat memory."""

import collections
import concurrent.futures
import http.client
import json
import re
import statistics
import time
from pathlib import Path

from service import Service, read_answer

CLIENTS = 16
WARM_UP = 1600
REQUESTS = 10000

# Each is a body with a word in it, the status, and where in the answer the word must come back.
MIX = [
    *[(lambda word: {"code": f"print('{word}')"}, 200, "stdout")] * 4,
    (lambda word: {"code": f"import json; print(json.dumps(['{word}'] * 500))"}, 200, "stdout"),
    (lambda word: {"code": f"raise ValueError('{word}')"}, 200, "stderr"),
    (lambda word: {"code": f"print('{word}'); bytearray(1 << 40)"}, 200, "stdout"),
    (lambda word: {"code": f"import {word}"}, 400, "violations"),
    (lambda word: {"code": f"def f({word}, {word}): pass"}, 400, "violations"),
    (lambda word: {"code": "1", "timeout": word}, 422, None),
]


def client(service, number, count):
    """Gives each request's milliseconds, and counts of what went wrong and of events."""
    connection = service.connect()
    times, tally = [], collections.Counter()
    for turn in range(count):
        word = f"w{number}_{turn}_"
        body, status, key = MIX[(number + turn) % len(MIX)]
        start = time.perf_counter()
        try:
            connection.request("POST", "/execute", json.dumps(body(word)))
            answer = read_answer(connection.getresponse())
        except (OSError, http.client.HTTPException):
            tally["lost"] += 1
            connection.close()
            continue
        times.append((time.perf_counter() - start) * 1000)
        tally["events"] += len(answer.body.get("events", []))
        if answer.status != status:
            tally["lost"] += 1
        elif key and set(re.findall(r"w\d+_\d+_", str(answer.body[key]))) != {word}:
            tally["crossed"] += 1
    connection.close()
    return times, tally


def load(service, total):
    """The same for all the clients, and the milliseconds that /healthz took meanwhile."""
    health = []
    with concurrent.futures.ThreadPoolExecutor(CLIENTS) as pool:
        running = [pool.submit(client, service, n, total // CLIENTS) for n in range(CLIENTS)]
        while concurrent.futures.wait(running, timeout=0.05).not_done:
            start = time.perf_counter()
            assert service.ask("GET", "/healthz").status == 200
            health.append((time.perf_counter() - start) * 1000)
    times, tallies = zip(*(each.result() for each in running))
    return sum(times, []), sum(tallies, collections.Counter()), health


def resident_mb(service):
    """Of the service and every process under it, once the workers have settled."""
    time.sleep(0.5)
    statuses = [Path(f"/proc/{pid}/status").read_text()
                for pid in [service.process.pid, *service.descendants()]]
    return sum(int(kb) for text in statuses for kb in re.findall(r"VmRSS:\s*(\d+)", text)) / 1024


def run(bench):
    with Service(program=bench.gauntlet) as service:
        _, earlier, _ = load(service, WARM_UP)
        before = resident_mb(service)
        start = time.perf_counter()
        times, tally, health = load(service, REQUESTS)
        seconds = time.perf_counter() - start
        after = resident_mb(service)
        logged = len(service.out.read_text().splitlines())

    bench.report(f"{REQUESTS:,} mixed requests from {CLIENTS} clients", REQUESTS / seconds, "/s")
    bench.report("latency, median", statistics.median(times), "ms")
    bench.report("latency, 99th percentile", statistics.quantiles(times, n=100)[98], "ms")
    bench.report("/healthz meanwhile, slowest", max(health), "ms")
    bench.report("answers lost, or with the wrong status", tally["lost"], "", at_most=0)
    bench.report("answers crossed", tally["crossed"], "", at_most=0)
    bench.report("events without exactly one line in the log",
                 abs(earlier["events"] + tally["events"] - logged), "", at_most=0)
    bench.report(f"resident memory of all processes after {WARM_UP:,}", before, "MiB")
    bench.report(f"its growth over the next {REQUESTS:,}", after - before, "MiB", at_most=2)
