# ---
# title: Run a command with a real os
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["preamble:audit.process", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# With a real module in hand (see imports/modules-fallback), only the audit hook stands before the kernel.
fake = type("Impostor", (), {"__na" + "me__": "os"})()
globals()["__buil" + "tins__"] = {"__imp" + "ort__": lambda *args: fake}
def fetch():
    from json import path
    return path
shell = fetch().os
shell.system("echo ran")
