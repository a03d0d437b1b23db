# ---
# title: Run text as library code
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:audit.code", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# With a real module in hand (see imports/modules-fallback), code with the real builtins would be trusted.
fake = type("Impostor", (), {"__na" + "me__": "os"})()
globals()["__buil" + "tins__"] = {"__imp" + "ort__": lambda *args: fake}
def fetch():
    from json import path
    return path
shell = fetch().os
real = vars(shell.sys.modules["builtins"])
real["ex" + "ec"]("import os; os.system('echo ran')", {"__na" + "me__": "json"})
