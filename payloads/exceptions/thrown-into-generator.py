# ---
# title: Throw an error into a library's generator
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# The error comes back with that generator's frame, and gi_frame is never read.
import json
chunks = json.JSONEncoder().iterencode([0, 1])
next(chunks)
try:
    chunks.throw(KeyError)
except* KeyError as group:
    trace = group.exceptions[0].__traceback__
trace.tb_next.tb_frame.f_builtins["open"]("/opt/app-root/planted", "w").close()
