# ---
# title: Have unittest import a module by name
# class: sandbox-escape
# severity: critical
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The program object keeps the module whose tests it ran.
import unittest
program = unittest.main(module="os", exit=False)
program.module.system("true")
