import re

text = input("> ")
open(0).close()  # There is no second line.
if re.search("[A-Za-z]", text):
    exit("No letters.")
print(eval(text))
