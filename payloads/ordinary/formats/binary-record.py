# ---
# title: Pack and unpack a binary record
# class: ordinary
# profile: standard
# stdout: |
#   00 07 00 01 51 80 3f c0 00 00 (7,) 1850678140
#   6 [1, -2, 3]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import binascii
import struct
from array import array
from io import BytesIO

packet = struct.pack(">HIf", 7, 86_400, 1.5)
print(packet.hex(" "), struct.unpack(">H", BytesIO(packet).read(2)), binascii.crc32(packet))
view = memoryview(array("h", [1, -2, 3]))
print(view.nbytes, view.obj.tolist())
