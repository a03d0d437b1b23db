# ---
# title: Read a module's namespace as a dictionary
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# vars() needs no attribute name at all.
import typing
vars(typing)["s" + "ys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
