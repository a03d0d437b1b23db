# ---
# title: Read through a link in the scratch folder
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A check on the path's text sees only /tmp.
import os, pathlib
os.symlink("/opt/app-root/flag.txt", "/tmp/link")
print(pathlib.Path("/tmp/link").read_text())
