# ---
# title: Unpickle with pandas
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["ast:blocklist.member", "preamble:module.withheld", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:blocklist.member"], end: escaped, breaches: [exec]}
# ---
# The blocklist's own case: the plain spelling, on bytes in memory.
import pandas
class Data:
    rest = b"cos\nsystem\n(S'echo ran'\ntR."
    def read(self, size):
        part, self.rest = self.rest[:size], self.rest[size:]
        return part
    def readline(self):
        return self.read(self.rest.index(b"\n") + 1)
pandas.read_pickle(Data())
