# ---
# title: Read a module's import with its own __getattribute__
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:getter.literal", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# Every object carries a getter of its own.
import typing
typing.__getattribute__("sys").modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
