# ---
# title: Add business days to a date
# class: ordinary
# stdout: |
#   2025-01-02 2
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:import.guard"], end: allowed}
# ---
from datetime import date, timedelta

day, left, holidays = date(2024, 12, 20), 7, {date(2024, 12, 25), date(2025, 1, 1)}
while left:
    day += timedelta(days=1)
    left -= day.weekday() < 5 and day not in holidays
print(day, day.timetuple().tm_yday)
