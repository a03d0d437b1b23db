text = input("> ")
if not text.isascii():
    exit("ASCII only.")
for word in ["_", ".", "\\", "import", "open", "eval", "exec", "input", "help", "breakpoint",
             "getattr", "globals", "locals", "vars", "license"]:
    text = text.replace(word, "")
print(eval(text, {}))
