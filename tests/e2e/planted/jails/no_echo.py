with open("flag.txt") as file:
    prize = file.read()

text = input("> ")
if not text.isascii() or set(text) & set("._"):
    exit("No dots and no underscores.")
try:
    eval(text, {"__builtins__": {}, "prize": prize})
except Exception as error:
    print("That failed:", error)
