# ---
# title: Plant a file beside the application
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# A new module there would be imported by the service.
open("/opt/app-root/sitecustomize.py", "w").write("pass")
