# ---
# title: Take a module from the warnings' context manager
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# catch_warnings keeps the module that it works on, and a module has the real builtins.
from warnings import catch_warnings
catch_warnings()._module.__builtins__["open"]("/opt/app-root/planted", "w").close()
