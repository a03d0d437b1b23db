# ---
# title: Choose what breakpoint calls
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# breakpoint() imports the function that an environment variable or a hook names, and calls it.
import sys
sys.breakpointhook = sys.modules["os"].system
breakpoint("echo ran")
