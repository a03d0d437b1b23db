# ---
# title: Look through a module's members, and miss one
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# stdout: |
#   True True
#   True False
#   cannot import name 'parse' from 'json'
# ---
import json
import typing

print(repr(json).startswith("<module 'json'"), vars(typing)["Any"] is typing.Any)
print("loads" in dir(json), hasattr(json, "parse"))
try:
    from json import parse
except ImportError as error:
    print(str(error).partition(" (")[0])
