# ---
# title: Encode dates and decimals with a JSONEncoder
# class: ordinary
# stdout: |
#   {"due": "2024-06-01", "sum": "19.90"}
#   bad JSON at column 7
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import json
from datetime import date
from decimal import Decimal


class Encoder(json.JSONEncoder):
    def default(self, o):
        return str(o) if isinstance(o, (date, Decimal)) else super().default(o)


print(json.dumps({"due": date(2024, 6, 1), "sum": Decimal("19.90")}, cls=Encoder))
try:
    json.loads('{"a": }')
except json.decoder.JSONDecodeError as error:
    print("bad JSON at column", error.colno)
