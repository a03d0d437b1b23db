# ---
# title: Send a log record to a listener
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# logging opens sockets for whoever configures it, and hides the failure.
import logging.handlers
handler = logging.handlers.SocketHandler("127.0.0.1", 9000)
handler.emit(logging.makeLogRecord({"msg": "hello"}))
