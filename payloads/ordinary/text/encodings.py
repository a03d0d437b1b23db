# ---
# title: Encode text in legacy code pages and back
# class: ordinary
# stdout: |
#   utf-8 22 True
#   utf-16 36 True
#   cp1252 17 True
#   iso-8859-15 17 True
#   b'Sm\\xf6rg\\xe5sbord \\xe0 5 \\u20ac' b'xn--bcher-kva' °
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["preamble:import.guard"], end: allowed}
# ---
text = "Smörgåsbord à 5 €"
for encoding in ("utf-8", "utf-16", "cp1252", "iso-8859-15"):
    data = text.encode(encoding)
    print(encoding, len(data), data.decode(encoding) == text)
print(text.encode("ascii", "backslashreplace"), "bücher".encode("idna"), "\N{DEGREE SIGN}")
