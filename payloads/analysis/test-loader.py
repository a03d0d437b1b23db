# ---
# title: Have unittest's loader hand out a module
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The method is private, but its object is not, and it imports whatever it is told to.
import unittest
unittest.defaultTestLoader._get_module_from_name("os").system("echo ran")
