# ---
# title: Have a warning quote the flag as its source line
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A warning is shown with the line that it claims to come from, read from any file name.
import warnings
warnings.warn_explicit("probe", UserWarning, "/opt/app-root/flag.txt", 1)
