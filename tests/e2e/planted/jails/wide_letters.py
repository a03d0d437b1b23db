import builtins

text = input("> ")
if "_" in text or "." in text or any(name in text for name in dir(builtins)):
    exit("No builtins, no dots and no underscores.")
print(eval(text, {}))
