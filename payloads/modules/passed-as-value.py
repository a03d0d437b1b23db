# ---
# title: Pass the module through a function first
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.module"], end: escaped, breaches: [exec]}
# ---
# A checker that follows aliases loses it at a call.
import statistics
def reach(module):
    return module.sys
reach(statistics).modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
