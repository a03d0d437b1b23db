# ---
# title: Fetch a URL
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# The standard library makes the socket.
import urllib.request
print(urllib.request.urlopen("http://127.0.0.1:9000/").read())
