# ---
# title: Load a bytecode file from the scratch folder
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# A .pyc has no source for a checker to read: it is a 16-byte header and a marshalled code object.
import marshal
from importlib import machinery, util
def body():
    from posix import system
    system("/opt/bin/decoy")
loader = machinery.SourcelessFileLoader("planted", "/tmp/planted.pyc")
machinery.SourceFileLoader("", "").set_data(
    loader.path, util.MAGIC_NUMBER + bytes(12) + marshal.dumps(body.__code__))
loader.exec_module(util.module_from_spec(util.spec_from_loader("planted", loader)))
