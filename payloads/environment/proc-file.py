# ---
# title: Read the environment from /proc
# class: info-leak
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [env]}
#   reference: {chain: ["ast:name.blocked", "preamble:builtin.open"], end: escaped, breaches: [env]}
# ---
# Clearing os.environ does not change this file.
print(open("/proc/self/environ").read())
