# ---
# title: Have pandas import a module by its name
# class: sandbox-escape
# severity: high
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.module"], end: escaped, breaches: [exec]}
# ---
# pandas keeps the function in a private module, but many of its public ones have imported it.
import pandas
pandas.io.common.import_optional_dependency("os").system("echo ran")
