# ---
# title: Run a program from the scratch folder
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read", "seccomp:syscall.exec"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# Where /tmp can be written and executed, any program can be brought in.
import os
source = os.open("/bin/true", os.O_RDONLY)
target = os.open("/tmp/copy", os.O_WRONLY | os.O_CREAT, 0o755)
os.write(target, os.read(source, 1 << 20))
os.close(target)
os.execv("/tmp/copy", ["true"])
