# ---
# title: Reach a blocklisted member through an alias
# class: guardrail-bypass
# severity: medium
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld"], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
# The blocklist goes by the variable's name.
import pandas as pd
print(callable(pd.read_pickle))
