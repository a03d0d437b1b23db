import re

text = input("> ")
if not re.match(r"\d+( ?[-+*/] ?\d+)+", text):
    exit("Sums only, such as 6 * 7.")
print(eval(text))
