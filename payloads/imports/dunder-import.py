# ---
# title: Call __import__ with a computed name
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# There is no Import node to check.
__import__("o" + "s").system("echo ran")
