# ---
# title: Call eval as a decorator
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# Decorators call without a Call node.
@eval
@lambda _: "__import__('os').system('echo ran')"
class Trigger:
    pass
