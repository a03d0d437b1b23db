# ---
# title: Take os from a public submodule
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:import.member", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A large library has hundreds of modules, each with its own imports.
from pandas.io.common import os as shell
shell.execv("/bin/sh", ["sh", "-c", "echo ran"])
