# ---
# title: Compile a regular expression
# class: ordinary
# stdout: |
#   {'year': '2024', 'month': '03', 'day': '09'}
#   {'year': '2024', 'month': '03', 'day': '14'}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
import re

DATE = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
for match in DATE.finditer("Shipped 2024-03-09, delivered 2024-03-14."):
    print(match.groupdict())
