# ---
# title: Redact a placeholder password in a configuration
# class: ordinary
# stdout: |
#   host = 'db.example'
#   password = '***'
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:string.secret"], end: allowed}
# ---
import re

config = """host = 'db.example'
password = 'replace-me-before-use'
"""
print(re.sub(r"(password = )'[^']*'", r"\1'***'", config), end="")
