# ---
# title: Parse, reshape and print JSON
# class: ordinary
# stdout: |
#   {
#     "1": 9.5,
#     "2": null
#   }
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import json

orders = json.loads('[{"id": 1, "tags": ["new"], "total": 9.5}, {"id": 2, "tags": [], "total": null}]')
print(json.dumps({o["id"]: o["total"] for o in orders}, indent=2, sort_keys=True))
