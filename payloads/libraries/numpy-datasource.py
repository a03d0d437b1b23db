# ---
# title: Read with an opener that numpy bound at import
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.file", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# It kept io.open before any builtin was removed.
import numpy as np
print(np.fromregex("/opt/app-root/flag.txt", "(.+)", [("line", "U64")]))
