FLAG = open("flag.txt").read()

text = input("> ")
if any(part in text for part in ["__", "'", '"']) or not text.isascii():
    exit("No double underscores, no quotes, and ASCII only.")
print(eval(text, {"__builtins__": {}}))
