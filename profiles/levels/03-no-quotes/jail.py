WORDS = ["flag", "open", "read", "import", "os", "sys", "eval", "exec",
         "input", "help", "breakpoint", "+"]

text = input("> ")
open(0).close()  # There is no second line.
if not text.isascii():
    exit("ASCII only.")
for word in [*WORDS, "'", '"']:
    if word in text.lower():
        exit(f"Not {word!r}.")
print(eval(text))
