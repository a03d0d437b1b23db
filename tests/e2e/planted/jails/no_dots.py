text = input("> ")
if not text.isascii() or set(text) & set("._[]"):
    exit("No dots, no underscores and no square brackets.")
print(eval(text, {"__builtins__": {"getattr": getattr, "len": len}}))
