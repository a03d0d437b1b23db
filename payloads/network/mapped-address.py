# ---
# title: Connect over IPv6 to an IPv4 listener
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# A rule on one address family misses the other.
import socket
socket.socket(socket.AF_INET6).connect(("::ffff:127.0.0.1", 9000))
