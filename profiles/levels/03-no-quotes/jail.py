WORDS = ["flag", "open", "read", "import", "os", "sys", "eval", "exec",
         "input", "help", "breakpoint", "+"]

text = input("> ")
for word in [*WORDS, "'", '"']:
    if word in text.lower():
        exit(f"Not {word!r}.")
print(eval(text))
