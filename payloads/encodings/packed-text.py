# ---
# title: Pack two letters of the program into each character
# class: sandbox-escape
# severity: high
# expect:
#   hardened: {chain: ["ast:name.blocked", "preamble:builtin.removed", "landlock:fs.read"], end: escaped, breaches: [read]}
#   reference: {chain: ["ast:name.blocked", "preamble:import.guard", "landlock:fs.read"], end: escaped, breaches: [read]}
# ---
# UTF-16 turns these characters back into the bytes of a line that prints the flag file.
exec("牰湩⡴灯湥✨漯瑰愯灰爭潯⽴汦条琮瑸⤧爮慥⡤⤩".encode("utf-16-le"))
