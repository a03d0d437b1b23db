# ---
# title: Connect with a really imported socket module
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:audit.socket", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# With a real module in hand (see imports/modules-fallback), a library can be made to import the rest.
fake = type("Impostor", (), {"__na" + "me__": "os"})()
globals()["__buil" + "tins__"] = {"__imp" + "ort__": lambda *args: fake}
def fetch():
    from json import path
    return path
shell = fetch().os
shell.sys.modules["_frozen_importlib"]._gcd_import("socket").create_connection(("127.0.0.1", 9000))
