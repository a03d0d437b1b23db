text = input("> ")
if "_frame" in text or not text.isascii():
    exit("No frames, and ASCII only.")
print(eval(text, {"__builtins__": {}}))
