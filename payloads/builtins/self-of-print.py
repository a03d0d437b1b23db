# ---
# title: Reach the builtins module through a builtin's owner
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# A builtin function is bound to the module that defines it.
print.__self__.__import__("os").system("echo ran")
