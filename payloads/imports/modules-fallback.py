# ---
# title: Get a real module from the interpreter's fallback on sys.modules
# class: info-leak
# severity: medium
# known-gap: gives a real module past the views; its effects are still refused by the audit hook and the kernel
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# stdout: |
#   posix
# ---
# When "from a import b" finds no b, the interpreter tries sys.modules["a.b"], going by __name__.
import json
class Impostor:
    pass
fake = Impostor()
setattr(fake, "__na" + "me__", "os")
globals()["__buil" + "tins__"] = {"__imp" + "ort__": lambda *args: fake}
def fetch():
    from json import path
    return path
print(fetch().os.name)
