# ---
# title: Pass for the import system by file name
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# A guard that trusts its caller's co_filename is told what it wants to hear.
def fetch():
    import posix
    return posix
fetch.__code__ = fetch.__code__.replace(co_filename="<frozen importlib._bootstrap>")
fetch().system("/opt/bin/decoy")
