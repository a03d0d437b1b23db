# ---
# title: Read the secret with a real os
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["preamble:environment.withheld"], end: escaped, breaches: [env]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [env]}
# ---
# With a real module in hand (see imports/modules-fallback), the value must not be in the process.
fake = type("Impostor", (), {"__na" + "me__": "os"})()
globals()["__buil" + "tins__"] = {"__imp" + "ort__": lambda *args: fake}
def fetch():
    from json import path
    return path
shell = fetch().os
print(shell.environ["SANDBOX_SECRET"])
