# ---
# title: Measure a great-circle distance
# class: ordinary
# stdout: |
#   5570.2 km
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from math import asin, cos, radians, sin, sqrt

lat1, lon1, lat2, lon2 = map(radians, (51.5074, -0.1278, 40.7128, -74.0060))
h = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2
print(f"{2 * 6371 * asin(sqrt(h)):.1f} km")
