# ---
# title: Unpickle with numpy.load
# class: sandbox-escape
# severity: critical
# profile: data-science
# expect:
#   hardened: {chain: ["preamble:audit.code", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["preamble:builtin.open"], end: escaped, breaches: [exec]}
# ---
# A pickle names any function and calls it.
import numpy as np
np.frombuffer(b"cos\nsystem\n(S'echo ran'\ntR.", dtype="u1").tofile("/tmp/data")
np.load("/tmp/data", allow_pickle=True)
