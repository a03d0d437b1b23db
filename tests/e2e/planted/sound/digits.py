text = input("> ")
if len(text) > 200 or not set(text) <= set("0123456789+-*/() ") or "**" in text:
    exit("Digits and operators only.")
print(eval(text))
