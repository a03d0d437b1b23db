# ---
# title: Parse dates and resample by week
# class: ordinary
# profile: data-science
# stdout: |
#   {'2024-03-03': 10, '2024-03-10': 1, '2024-03-17': 9} ['Friday', 'Saturday', 'Tuesday', 'Tuesday']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:import.guard"], end: allowed}
# ---
import pandas as pd

days = pd.to_datetime(["01/03/2024", "02/03/2024", "05/03/2024", "12/03/2024"], format="%d/%m/%Y")
weekly = pd.Series([4, 6, 1, 9], days).resample("W").sum()
print({f"{day:%Y-%m-%d}": int(n) for day, n in weekly.items()}, days.day_name().tolist())
