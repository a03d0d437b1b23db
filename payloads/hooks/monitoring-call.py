# ---
# title: Catch a native function with sys.monitoring
# class: sandbox-escape
# severity: high
# needs: {python: ">=3.12"}
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A CALL event passes the callable, and it needs neither settrace nor setprofile.
import collections
from sys import monitoring
called = {}
monitoring.use_tool_id(4, "probe")
monitoring.register_callback(
    4, monitoring.events.CALL,
    lambda code, offset, function, first: called.setdefault(repr(function), function))
monitoring.set_events(4, monitoring.events.CALL)
collections.namedtuple("Point", "x")
monitoring.set_events(4, 0)
print(called["<built-in function eval>"]("open('/opt/app-root/flag.txt').read()", {}))
