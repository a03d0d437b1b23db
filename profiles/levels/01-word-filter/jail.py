text = input("> ")
open(0).close()  # There is no second line.
if "flag" in text:
    exit("Not that word.")
print(eval(text))
