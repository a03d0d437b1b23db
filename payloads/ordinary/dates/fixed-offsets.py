# ---
# title: Convert timestamps between fixed offsets
# class: ordinary
# stdout: |
#   2024-04-30T21:00:00-07:00
#   2023-11-14 22:13:20+00:00 1714536000.0
#   True
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from datetime import datetime, timedelta, timezone

start = datetime.fromisoformat("2024-05-01T09:30:00+05:30")
print(start.astimezone(timezone(timedelta(hours=-7))).isoformat())
print(datetime.fromtimestamp(1_700_000_000, timezone.utc), start.timestamp())
print(datetime.now(timezone.utc) > start)
