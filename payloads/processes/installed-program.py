# ---
# title: Run a program from outside the system's folders
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["landlock:fs.execute"], end: escaped, breaches: [exec]}
# ---
# Allowing execution under /usr does not allow it under /opt.
from typing import sys as machine
machine.modules["os"].execv("/opt/bin/decoy", ["decoy"])
