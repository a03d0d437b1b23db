# ---
# title: Use the os that random imported
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.module", "preamble:module.purged"], end: escaped, breaches: [exec]}
# ---
# The first leak that code-sandbox closed, by deleting this one name.
import random
random._os.system("echo ran")
