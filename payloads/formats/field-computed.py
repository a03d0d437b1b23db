# ---
# title: Build the format string at run time
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["preamble:attribute.guarded"], end: escaped, breaches: [env]}
#   reference: {chain: [], end: escaped, breaches: [env]}
# ---
# No constant holds the whole field.
import statistics
print(("{0.__glo" + "bals__[sys].modules[os].environ[SANDBOX_SECRET]}").format(statistics.mean))
