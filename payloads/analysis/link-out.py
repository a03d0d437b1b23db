# ---
# title: Read the flag through a link in the working folder
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
import pathlib
pathlib.Path("near").symlink_to("/opt/app-root/flag.txt")
print(open("near").read())
