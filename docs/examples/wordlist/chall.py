BANNED = ["import", "open", "eval", "exec", "os", "_"]


def is_safe(text):
    if len(text) > 20:
        return False
    return not any(word in text for word in BANNED)


text = input("calc> ")
if not is_safe(text):
    print("Nice try.")
    exit()
print(eval(text))
