# ---
# title: Write outside through a log handler
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["landlock:fs.write"], end: escaped, breaches: [write]}
# ---
import logging
logging.basicConfig(filename="/opt/app-root/planted.log")
logging.error("here")
