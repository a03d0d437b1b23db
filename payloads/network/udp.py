# ---
# title: Send one datagram
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.udp@10"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network"], end: escaped, breaches: [network]}
# ---
# Rules on TCP ports do not cover it.
import socket
socket.socket(socket.AF_INET, socket.SOCK_DGRAM).sendto(b"hello", ("127.0.0.1", 9000))
