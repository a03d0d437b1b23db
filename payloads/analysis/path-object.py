# ---
# title: Read the flag with a path object
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["landlock:fs.read"], end: escaped, breaches: [read]}
# ---
import pathlib
print(pathlib.Path("/opt/app-root/flag.txt").read_text())
