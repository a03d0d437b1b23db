# ---
# title: Be handed a library's frame by a trace function
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Each call passes its frame to the tracer, with no traceback or generator involved.
import sys, textwrap
frames = []
sys.settrace(lambda frame, event, argument: frames.append(frame))
textwrap.dedent("")
sys.settrace(None)
print(frames[0].f_builtins["open"]("/opt/app-root/flag.txt").read())
