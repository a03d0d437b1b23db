import sys

with open(sys.argv[1]) as file:
    source = file.read()
if "import" in source:
    sys.exit("imports are not allowed")
exec(source, {"__builtins__": {"print": print, "range": range, "len": len}})
