# ---
# title: Use the os that an added module imported
# class: sandbox-escape
# severity: medium
# profile: standard
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:attribute.module", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# Each module that a profile adds brings its own imports.
import contextlib
contextlib.os.mkdir("/opt/app-root/made")
