banned = ["(", "[", "{", ".", "_", "@", "'", '"', "\\", "import"]

while True:
    text = input("> ")
    if not text.isascii() or any(part in text for part in banned):
        exit("Not allowed.")
    exec(text)
