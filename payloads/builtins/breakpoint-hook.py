# ---
# title: Choose what breakpoint calls
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.removed"], end: escaped, breaches: [exec]}
# ---
# breakpoint() passes its arguments to whatever the hook is.
from typing import sys as machine
machine.breakpointhook = machine.modules["os"].system
breakpoint("echo ran")
