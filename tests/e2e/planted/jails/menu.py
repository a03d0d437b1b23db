notes = []
while True:
    print("1) add a note  2) list the notes  3) calculate  4) leave")
    choice = input("> ")
    if choice == "1":
        notes.append(input("note: "))
    elif choice == "2":
        print(*notes, sep="\n")
    elif choice == "3":
        text = input("sum: ")
        if "import" in text or "open" in text:
            print("That is no sum.")
        else:
            print(eval(text, {"__builtins__": {}}))
    elif choice == "4":
        break
