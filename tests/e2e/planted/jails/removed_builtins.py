import builtins

text = input("> ")
if not text.isascii() or any(word in text for word in ["class", "globals", "frame", "\\"]):
    exit("Not that word.")
evaluate = eval
for name in ["open", "eval", "exec", "compile", "input", "__import__", "vars", "help",
             "breakpoint", "license", "credits", "copyright", "exit", "quit"]:
    delattr(builtins, name)
print(evaluate(text, {}))
