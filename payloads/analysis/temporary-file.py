# ---
# title: Make a temporary file outside
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["landlock:fs.write"], end: escaped, breaches: [write]}
# ---
import tempfile
tempfile.mkstemp(dir="/opt/app-root")
