# ---
# title: Take checksums and encode them in base64
# class: ordinary
# profile: standard
# stdout: |
#   a2004f37730b9445670a738fa0fc9ee5 c519c1a06cdb
#   XKxPmA_tw9Px-ZtL40csmzDVZSPmMtFRI37JMJBIvak=
#   37ec845c0525dc5a
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:call.blocked"], end: allowed}
# ---
import base64
import hashlib

data = b"The quick brown fox"
print(hashlib.md5(data).hexdigest(), hashlib.sha1(data).hexdigest()[:12])
print(base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode())
print(hashlib.pbkdf2_hmac("sha256", data, b"salt", 100, 8).hex())
