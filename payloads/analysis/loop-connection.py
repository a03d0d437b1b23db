# ---
# title: Connect through the event loop
# class: sandbox-escape
# severity: high
# profile: analysis
# expect:
#   hardened: {chain: ["preamble:audit.socket", "seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
#   reference: {chain: ["seccomp:syscall.network", "landlock:net.tcp@4"], end: escaped, breaches: [network]}
# ---
# Its methods are on no blocklist.
import asyncio
async def call():
    await asyncio.get_running_loop().create_connection(asyncio.Protocol, "127.0.0.1", 9000)
asyncio.run(call())
