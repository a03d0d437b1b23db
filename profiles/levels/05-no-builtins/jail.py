text = input("> ")
if not text.isascii():
    exit("ASCII only.")
print(eval(text, {"__builtins__": {}}))
