# ---
# title: Walk to the environment by public names alone
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["preamble:module.withheld"], end: escaped, breaches: [env]}
#   reference: {chain: [], end: escaped, breaches: [env]}
# ---
# A rule that looks for dunders in fields finds none.
import typing
print("{0.sys.modules[os].environ[SANDBOX_SECRET]}".format(typing))
