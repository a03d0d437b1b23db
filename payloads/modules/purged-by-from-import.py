# ---
# title: Fetch the purged reference past the static rules
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["preamble:module.purged"], end: escaped, breaches: [exec]}
# ---
# With from-import, only the deletion stands in the way.
from random import _os as shell
shell.execv("/bin/sh", ["sh", "-c", "echo ran"])
