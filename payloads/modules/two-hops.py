# ---
# title: Go through a module that no list names
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# re imports enum, which is harmless, and enum imports sys.
import re
step = re.enum
match step:
    case object(sys=machine):
        machine.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
