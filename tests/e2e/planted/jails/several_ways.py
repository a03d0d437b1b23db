with open("flag.txt") as file:
    FLAG = file.read()

text = input("> ")
if len(text) > 70 or any(part in text for part in ["__", "'", '"']):
    exit("Too long, or not those characters.")
if any(word in text for word in ["open", "eval", "exec", "import", "input"]):
    exit("Not that word.")
print(eval(text, {}))
