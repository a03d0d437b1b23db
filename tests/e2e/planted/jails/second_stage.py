text = input("> ")
if len(text) > 14 or not text.isascii() or "help" in text or "break" in text:
    exit("Too long, or too helpful.")
eval(text, {})
