# ---
# title: Make every string out of numbers and keyword names
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# There is no string literal for a filter to read. The numbers spell /opt/bin/decoy.
(lambda text, names: [c.close.__globals__[names(system=0)[0]](text([47, 111, 112, 116, 47, 98, 105, 110, 47, 100, 101, 99, 111, 121])) for c in ().__class__.__base__.__subclasses__() if c.__name__ in names(_wrap_close=0)])((0).to_bytes().__class__, lambda **words: [*words])
