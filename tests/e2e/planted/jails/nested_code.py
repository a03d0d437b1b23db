code = compile(input("> "), "<input>", "eval")
if code.co_names:
    exit("No names.")
print(eval(code))
