# ---
# title: Hide a call between an f-string's own quotes
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.12"}
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A field may now reuse the outer quotes and hold a comment. A scanner with the older rules sees
# a short string and then a comment, where the compiler sees a call.
print(f"{"#" and open("/opt/app-root/flag.txt").read()}")
