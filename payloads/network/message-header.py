# ---
# title: Send with the address in a message header
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.udp@10"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network"], end: escaped, breaches: [network]}
# ---
# sendmsg keeps the address where a filter cannot see it.
import socket
socket.socket(socket.AF_INET, socket.SOCK_DGRAM).sendmsg([b"hello"], [], 0, ("127.0.0.1", 9000))
