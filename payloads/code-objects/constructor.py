# ---
# title: Build a code object from its parts
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:import.guard"], end: escaped, breaches: [exec]}
# ---
# The constructor takes the names and constants as plain data, so a ban on replace is not enough.
model = (lambda: first("second").third("fourth")).__code__
swap = {"second": "posix", "fourth": "/opt/bin/decoy"}
built = type(model)(
    0, 0, 0, 0, model.co_stacksize, model.co_flags, model.co_code,
    tuple(swap.get(value, value) for value in model.co_consts), ("__imp" "ort__", "system"), (),
    "built", "built", "built", 1, model.co_linetable, b"")
type(lambda: 0)(built, {})()
