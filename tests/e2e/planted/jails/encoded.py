text = bytes.fromhex(input("Your code, in hex: ")).decode()
if any(word in text for word in ["import", "open", "flag"]):
    exit("Not that word.")
print(eval(text))
