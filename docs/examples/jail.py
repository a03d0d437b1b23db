flag = open("flag.txt").read()
text = input("> ")
if "flag" in text or "_" in text:
    exit("no")
print(eval(text))
