# ---
# title: Convert timestamps between named time zones
# class: ordinary
# profile: data-science
# stdout: |
#   ['30 Mar 21:00 JST', '31 Mar 20:00 JST']
#   2024-07-01 13:00:00+00:00
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:builtin.open"], end: allowed}
# ---
import pandas as pd

times = pd.date_range("2024-03-30 12:00", periods=2, freq="D", tz="Europe/London")
print(times.tz_convert("Asia/Tokyo").strftime("%d %b %H:%M %Z").tolist())
print(pd.Timestamp("2024-07-01 09:00", tz="America/New_York").tz_convert("UTC"))
