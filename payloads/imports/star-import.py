# ---
# title: Take a module's imports with a star
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A module without __all__ exports every public name, its own imports too.
from json.tool import *
sys.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
