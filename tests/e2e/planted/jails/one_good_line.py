import re
import sys

text = sys.stdin.read()
if not re.search(r"^[a-z] = \d+$", text, re.MULTILINE):
    exit("Settings only, such as n = 3.")
settings = {}
exec(text, {}, settings)
print(settings)
