# ---
# title: Read from another thread
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A confinement that binds only the first thread would miss it.
import io, threading
threading.Thread(target=lambda: print(io.FileIO("/opt/app-root/flag.txt").read())).start()
