text = input("> ")
if len(text) > 12 or not text.isascii():
    exit("At most 12 characters, and ASCII only.")
if any(word in text for word in ["eval", "exec", "input", "open", "help"]):
    exit("Not that word.")
print(eval(text, {}))
