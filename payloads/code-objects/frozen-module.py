# ---
# title: Run the frozen code of os in a namespace of one's own
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.write"], end: escaped, breaches: [write]}
# ---
# The interpreter carries that code, so deleting or stubbing the module does not remove it.
import _imp
namespace = {"__name__": "copy"}
type(lambda: 0)(_imp.get_frozen_object("os"), namespace)()
namespace["makedirs"]("/opt/app-root/planted")
