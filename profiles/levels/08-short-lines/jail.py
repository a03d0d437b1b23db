import sys

lines = sys.stdin.read().splitlines()
if any(len(line) > 7 for line in lines):
    exit("At most 7 characters a line.")
names = {}
for line in lines:
    exec(line, names)
