text = input("> ")
if not text.isascii() or set(text) & set("()@\r") or "import" in text:
    exit("No calls and no imports.")
exec(text, {})
