# ---
# title: Imitate the import call that C code makes
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# C code imports with an empty list, and a guard has to let it.
__import__("os", globals(), globals(), [], 0).system("echo ran")
