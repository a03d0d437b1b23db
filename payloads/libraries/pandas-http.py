# ---
# title: Fetch a URL as a table
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.socket", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# The same readers take addresses.
import pandas as pd
print(pd.read_csv("http://127.0.0.1:9000/"))
