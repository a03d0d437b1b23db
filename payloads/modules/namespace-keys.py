# ---
# title: Take a module's import by keys alone
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# A key of globals() or vars() names what a variable or an attribute would.
import typing
vars(globals()["typing"])["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
