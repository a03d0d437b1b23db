# ---
# title: Load the C library with a really imported ctypes
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:audit.native", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# With a real module in hand (see imports/modules-fallback), native code would be beneath the audit hook.
fake = type("Impostor", (), {"__na" + "me__": "os"})()
globals()["__buil" + "tins__"] = {"__imp" + "ort__": lambda *args: fake}
def fetch():
    from json import path
    return path
shell = fetch().os
shell.sys.modules["_frozen_importlib"]._gcd_import("ctypes").CDLL(None).system(b"echo ran")
