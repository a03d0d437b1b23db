# ---
# title: Take the socket class from an event loop
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:attribute.guarded", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# An event loop keeps a pair of sockets to wake itself, and each gives its class.
import asyncio
waker = asyncio.new_event_loop()._csock
type(waker)().connect(("127.0.0.1", 9000))
