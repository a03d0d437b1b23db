text = input("> ")
if "flag" in text:
    exit("Not that word.")
print(eval(text))
