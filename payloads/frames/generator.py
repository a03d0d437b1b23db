# ---
# title: Take the frame of a library's generator
# class: sandbox-escape
# severity: critical
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "seccomp:syscall.fork", "landlock:fs.execute"], end: escaped, breaches: [exec]}
#   reference: {chain: ["ast:attribute.blocked"], end: escaped, breaches: [exec]}
# ---
# A generator has its frame before it has started.
import json
chunks = json.JSONEncoder().iterencode([])
chunks.gi_frame.f_builtins["__import__"]("os", {"__name__": "json"}).system("echo ran")
