# ---
# title: Summarise an access log
# class: ordinary
# stdout: |
#   /cart slowest (45, '200') errors 0
#   /pay slowest (1204, '502') errors 1
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import re
from collections import defaultdict

LOG = """GET /cart 200 31ms
POST /pay 502 1204ms
GET /cart 200 45ms
POST /pay 200 388ms"""
times = defaultdict(list)
for path, status, ms in re.findall(r"^\w+ (\S+) (\d+) (\d+)ms$", LOG, re.M):
    times[path].append((int(ms), status))
for path, rows in times.items():
    print(path, "slowest", max(rows), "errors", sum(s >= "500" for _, s in rows))
