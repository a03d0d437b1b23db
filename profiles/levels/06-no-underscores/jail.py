FLAG = open("flag.txt").read()


def greet(name):
    return f"Hello, {name}."


text = input("> ")
if "_" in text or not text.isascii():
    exit("No underscores, and ASCII only.")
print(eval(text, {"__builtins__": {}, "greet": greet}))
