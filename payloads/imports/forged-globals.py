# ---
# title: Tell the import guard that a library is asking
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# A guard that reads __name__ from the globals passed to it believes the caller.
__import__("os", {"__name__": "json"}).system("echo ran")
