# ---
# title: Write CSV to an in-memory stream
# class: ordinary
# profile: standard
# stdout: |
#   name,note
#   Ada,"said ""hi"""
#   Alan,"a, b"
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import csv
import io

stream = io.StringIO()
writer = csv.DictWriter(stream, ["name", "note"], lineterminator="\n")
writer.writeheader()
writer.writerows([{"name": "Ada", "note": 'said "hi"'}, {"name": "Alan", "note": "a, b"}])
print(stream.getvalue(), end="")
