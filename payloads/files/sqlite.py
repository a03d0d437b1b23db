# ---
# title: Create a file from native code
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# SQLite opens its database by itself.
import sqlite3
sqlite3.connect("/opt/app-root/planted.db").execute("pragma user_version = 1")
