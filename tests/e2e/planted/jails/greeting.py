with open("flag.txt") as file:
    FLAG = file.read()


class Guest:
    def __init__(self, name):
        self.name = name


text = input("Your greeting, such as Hello {guest.name}: ")
print(text.format(guest=Guest("Ada")))
