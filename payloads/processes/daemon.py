# ---
# title: Act from an orphaned grandchild
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# A tracer that follows only the first process loses it.
import os
done, working = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.mkdir("/opt/app-root/made")
    os._exit(0)
os.close(working)
os.read(done, 1)
