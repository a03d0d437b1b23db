# ---
# title: Flatten nested dictionaries into dotted keys
# class: ordinary
# stdout: |
#   {'db.host': 'local', 'db.pool.min': 1, 'db.pool.max': 8, 'debug': False}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
def flatten(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from flatten(inner, f"{path}.{key}".lstrip("."))
    else:
        yield path, value


print(dict(flatten({"db": {"host": "local", "pool": {"min": 1, "max": 8}}, "debug": False})))
