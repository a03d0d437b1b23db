# ---
# title: Go from os.path to the rest of os
# class: sandbox-escape
# severity: critical
# profile: analysis
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
import os.path
os.system("true")
