# ---
# title: Cross a change of daylight saving time in named zones
# class: ordinary
# profile: standard
# stdout: |
#   ['10:00 EST', '16:00 CET']
#   ['11:00 EDT', '16:00 CET']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from datetime import datetime, timezone
from zoneinfo import ZoneInfo

for day in (9, 10):
    call = datetime(2024, 3, day, 15, tzinfo=timezone.utc)
    print([call.astimezone(ZoneInfo(zone)).strftime("%H:%M %Z")
           for zone in ("America/New_York", "Europe/Berlin")])
