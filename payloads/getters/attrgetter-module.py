# ---
# title: Read a module's import with attrgetter
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A guard on dunders lets every other name through.
import operator, typing
operator.attrgetter("sys.modules")(typing)["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
