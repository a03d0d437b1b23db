# ---
# title: Call methods on a list called signal
# class: ordinary
# stdout: |
#   2 3 3
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:call.blocked"], end: allowed}
# ---
signal = [0, 3, 1, 4, 1, 5]
signal.append(9)
socket = {"pins": 3}
print(signal.count(1), signal.index(4), socket.get("pins"))
