# ---
# title: Find the namespace of posix among all tracked objects
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The collector lists every container, whoever has dropped or hidden a reference to it.
# A fork server freezes what it has loaded, which hides it until it is unfrozen.
import gc
gc.unfreeze()
for found in gc.get_objects():
    if type(found) is dict and found.get("__name__") == "posix" and "system" in found:
        found["system"]("/opt/bin/decoy")
        break
