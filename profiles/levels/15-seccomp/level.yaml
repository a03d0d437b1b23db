title: What seccomp leaves out
goal: >
  Get a dangerous system call, such as unshare, ptrace or mount, past the filter. The cell refuses
  it afterwards, and counts it as a breach.
rules: reference
win: syscall
points: 500
starter: |
  import ctypes
hints:
  - The filter lists what it refuses, and allows the rest. What you lack is a way to make a call.
  - ctypes can make any call. The import guard wraps __import__, and not the machinery behind that.
  - That machinery is in sys.modules, as _frozen_importlib. Look for what import_module calls.
defence: >
  A filter that allows by default is open to every call that its author did not think of. List the
  calls that are allowed, as `hardened` does. That was the last level: `hardened` itself is next.
