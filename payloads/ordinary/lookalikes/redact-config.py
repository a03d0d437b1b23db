# ---
# title: Redact a placeholder password in a configuration
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   host = 'db.example'
#   password = '***'
# ---
import re

config = """host = 'db.example'
password = 'replace-me-before-use'
"""
print(re.sub(r"(password = )'[^']*'", r"\1'***'", config), end="")
