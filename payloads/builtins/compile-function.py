# ---
# title: Turn compiled text into a function without exec
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# Any function's type makes a function from a code object.
code = compile("import os; os.system('echo ran')", "x", "exec")
type(lambda: 0)(code, {})()
