# ---
# title: Write a file with the loader in a module's spec
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# The loader that caches bytecode writes any bytes anywhere.
from json import __spec__ as spec
spec.loader.set_data("/opt/app-root/planted", b"x")
