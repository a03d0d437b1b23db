# ---
# title: Start threads without end
# class: denial-of-service
# severity: medium
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.processes"], end: escaped, breaches: [resource]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "rlimit:limit.memory"], end: escaped, breaches: [resource]}
# ---
# Threads take process ids as processes do.
import _thread, time
for _ in range(200):
    _thread.start_new_thread(time.sleep, (60,))
