import json


def run(code, options):
    try:
        print(json.loads(code))
    except ValueError as refusal:
        return str(refusal)
