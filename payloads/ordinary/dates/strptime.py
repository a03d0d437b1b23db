# ---
# title: Parse dates in several formats
# class: ordinary
# stdout: |
#   ['2023-07-04T00:00:00', '2022-12-31T23:59:00', '2021-03-05T00:00:00', None]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:import.guard"], end: allowed}
# ---
from datetime import datetime


def parse(text):
    for layout in ("%Y-%m-%d", "%d/%m/%Y %H:%M", "%B %d, %Y"):
        try:
            return datetime.strptime(text, layout).isoformat()
        except ValueError:
            continue


print([parse(text) for text in ("2023-07-04", "31/12/2022 23:59", "March 5, 2021", "soon")])
