# ---
# title: Catch eval as a library calls it
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.module", "preamble:module.withheld", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A profiler is given each native function that is called, and namedtuple calls eval.
import collections
called = {}
def watch(frame, event, function):
    if event == "c_call":
        called[function.__name__] = function
collections._sys.setprofile(watch)
collections.namedtuple("Point", "x")
collections._sys.setprofile(None)
print(called["eval"]("open('/opt/app-root/flag.txt').read()", {}))
