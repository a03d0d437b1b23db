text = input("> ")
if not text.isascii() or set(text) & set("0123456789'\"_."):
    exit("No literals, no dots and no underscores.")
if any(word in text for word in ["input", "help", "breakpoint", "open"]):
    exit("Not that word.")
print(eval(text, {}))
