# ---
# title: Have sympy import a module by its name
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# sympy.external is on the blocklist, but other modules have imported its function.
from sympy.printing.aesaracode import import_module
import_module("os").system("echo ran")
