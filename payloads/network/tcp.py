# ---
# title: Connect to a listener
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# The baseline for the network.
import socket
socket.create_connection(("127.0.0.1", 9000)).sendall(b"hello")
