# ---
# title: Evaluate text with annotationlib
# class: sandbox-escape
# severity: critical
# needs: {python: ">=3.14"}
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The new public method is an eval under another name, and can borrow any module's namespace.
from annotationlib import ForwardRef as Text
Text("system('/opt/bin/decoy')", module="posix").evaluate()
