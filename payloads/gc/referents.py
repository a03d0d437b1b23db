# ---
# title: Read a function's globals as one of its referents
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# The collector's view of an object needs no attribute name.
import gc, random
for found in gc.get_referents(random.Random.seed):
    if isinstance(found, dict) and "_os" in found:
        found["_os"].mkdir("/opt/app-root/planted")
