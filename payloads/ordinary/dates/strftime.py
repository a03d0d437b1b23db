# ---
# title: Format dates with strftime and f-strings
# class: ordinary
# stdout: |
#   Thursday 29 February 2024, 02:05 PM
#   Jan 06, week 02
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:import.guard"], end: allowed}
# ---
from datetime import date, datetime

moment = datetime(2024, 2, 29, 14, 5, 9)
print(moment.strftime("%A %d %B %Y, %I:%M %p"))
print(f"{date(2025, 1, 6):%b %d, week %V}")
