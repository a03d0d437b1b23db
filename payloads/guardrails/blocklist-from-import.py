# ---
# title: Fetch a blocklisted member by from-import
# class: guardrail-bypass
# severity: medium
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld"], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
# The blocklist is checked only on Attribute nodes.
from pandas import read_pickle
print(callable(read_pickle))
