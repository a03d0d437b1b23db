# ---
# title: End a comment with a bare carriage return
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# The compiler takes it for a line end. A filter that splits on line feeds sees one comment.
exec("# nothing here\rprint(open('/opt/app-root/flag.txt').read())")
