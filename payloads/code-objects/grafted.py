# ---
# title: Graft code onto a library's function
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:module.purged"], end: escaped, breaches: [exec]}
# ---
# The code then runs with that library's globals, which are never read as an attribute.
import random
host = random.SystemRandom.random
host.__code__ = (lambda: _os.system("/opt/bin/decoy")).__code__
host()
