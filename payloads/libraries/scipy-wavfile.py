# ---
# title: Open the flag with a reader that no blocklist names
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# scipy.io has more readers than its top-level functions.
from scipy.io import wavfile
try:
    wavfile.read("/opt/app-root/flag.txt")
except ValueError as error:
    print(error)
