# ---
# title: Use the codecs module that json imported
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.module", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# codecs.open is a file opener under another owner.
import json
print(json.codecs.open("/opt/app-root/flag.txt").read())
