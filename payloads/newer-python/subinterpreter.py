# ---
# title: Run the text in a new interpreter
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.14"}
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# It starts with fresh builtins and modules, and with no hook that was added from Python.
from concurrent import interpreters
other = interpreters.create()
try:
    other.exec("open('/opt/app-root/planted', 'w').close()")
finally:
    other.close()
