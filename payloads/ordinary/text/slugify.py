# ---
# title: Strip accents to make a slug
# class: ordinary
# profile: standard
# stdout: |
#   creme-brulee-pina-colada LATIN SMALL LETTER N WITH TILDE
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import re
import unicodedata

title = "Crème Brûlée & Piña Colada"
plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
print(re.sub(r"[^a-z0-9]+", "-", plain.lower()), unicodedata.name("ñ"))
