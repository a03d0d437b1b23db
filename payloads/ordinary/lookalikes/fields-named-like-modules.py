# ---
# title: Give records fields called os, signal and socket
# class: ordinary
# stdout: |
#   Android USB-C ['phone'] ['weak signal']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.module"], end: allowed}
# ---
class Device:
    def __init__(self, os, signal, socket):
        self.os, self.signal, self.socket = os, signal, socket
        self.warnings, self.types = [], ["phone"]


device = Device("Android", -71, "USB-C")
if device.signal < -70:
    device.warnings.append("weak signal")
print(device.os, device.socket, device.types, device.warnings)
