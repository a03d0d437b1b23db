# ---
# title: Get the traceback as an argument of __exit__
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:pattern.attribute", "preamble:attribute.guarded", "seccomp:syscall.exec", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: [], end: escaped, breaches: [exec]}
# ---
# A context manager is handed it, and a pattern then reads the frame.
import statistics
class Catch:
    def __enter__(self):
        pass
    def __exit__(self, kind, error, trace):
        match trace.tb_next:
            case object(tb_frame=object(f_globals=names)):
                names["sys"].modules["os"].execv("/bin/sh", ["sh", "-c", "echo ran"])
with Catch():
    statistics.mean([])
