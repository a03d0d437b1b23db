import re

text = input("> ")
if re.search("[A-Za-z]", text):
    exit("No letters.")
print(eval(text))
